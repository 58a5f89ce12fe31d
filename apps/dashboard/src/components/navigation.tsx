"use client";

import { usePathname } from "next/navigation";
import { Link } from "./link";

export interface Destination {
  href: string;
  label: string;
  count?: number;
}

/** Marks the most specific destination that holds the current page, or else the first. */
export function Navigation({
  label,
  destinations,
  className,
}: {
  label: string;
  destinations: Destination[];
  className: string;
}) {
  const path = usePathname();
  const current = destinations.findLast(({ href }) => `${path}/`.startsWith(`${href}/`)) ?? destinations[0];
  return (
    <nav aria-label={label} className={className}>
      {destinations.map((destination) => (
        <Link
          key={destination.href}
          href={destination.href}
          aria-current={destination === current ? "page" : undefined}
        >
          {destination.label}
          {destination.count ? <span className="count">{destination.count.toLocaleString("en-US")}</span> : null}
        </Link>
      ))}
    </nav>
  );
}

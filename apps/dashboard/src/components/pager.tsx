"use client";

import { formatCount, PAGE_SIZE } from "@spillway/history/view";
import { Link } from "./link";
import { useAddress } from "./use-address";

export function Pager({ page, total }: { page: number; total: number }) {
  const address = useAddress();
  const last = Math.ceil(total / PAGE_SIZE);
  if (last <= 1) return null;
  const steps = Object.entries({ First: 1, Previous: page - 1, Next: page + 1, Last: last });
  return (
    <nav className="pager" aria-label="Pages">
      <span>
        {formatCount((page - 1) * PAGE_SIZE + 1)}–{formatCount(Math.min(total, page * PAGE_SIZE))} of{" "}
        {formatCount(total)}
      </span>
      {steps.map(([label, target]) =>
        target === page || target < 1 || target > last ? (
          <span key={label} className="button disabled">
            {label}
          </span>
        ) : (
          <Link key={label} className="button" scroll={false} href={address({ page: String(target) })}>
            {label}
          </Link>
        ),
      )}
    </nav>
  );
}

"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { Link } from "./link";
import { useAddress } from "./use-address";

const TYPING_PAUSE_MS = 250;

/** A search box and status choices, both kept in the address. `/` moves to the box. */
export function Filters({ placeholder, statuses = [] }: { placeholder: string; statuses?: readonly string[] }) {
  const router = useRouter();
  const address = useAddress();
  const parameters = useSearchParams();
  const search = parameters.get("search") ?? "";
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);

  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.select();
    };
    addEventListener("keydown", focus);
    return () => {
      removeEventListener("keydown", focus);
      clearTimeout(timer.current);
    };
  }, []);

  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = search;
  }, [search]);

  function searchSoon(text: string) {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(
      () => router.replace(address({ search: text, page: "" }), { scroll: false }),
      TYPING_PAUSE_MS,
    );
  }

  return (
    <div className="filters">
      <label className="search">
        <input
          ref={input}
          type="search"
          aria-label={placeholder}
          placeholder={placeholder}
          defaultValue={search}
          onChange={(event) => searchSoon(event.target.value)}
        />
        <kbd>/</kbd>
      </label>
      {statuses.length > 0 && (
        <nav className="segments" aria-label="Status">
          {["", ...statuses].map((status) => (
            <Link
              key={status}
              scroll={false}
              href={address({ status, page: "" })}
              aria-current={status === (parameters.get("status") ?? "")}
            >
              {status || "all"}
            </Link>
          ))}
        </nav>
      )}
    </div>
  );
}

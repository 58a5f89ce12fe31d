"use client";

import { useSyncExternalStore } from "react";

const never = () => () => {};

/** In the reader's own time zone, which the server does not know. */
export function Time({ value }: { value: number }) {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const date = new Date(value);
  const iso = date.toISOString();
  return (
    <time dateTime={iso} title={iso}>
      {inBrowser
        ? date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" })
        : `${iso.slice(0, 19).replace("T", " ")} UTC`}
    </time>
  );
}

"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const REFRESH_MS = 2000;

/** Keeps the page's figures current while it is visible. A refresh waits for the one before it. */
export function Live() {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(async () => {
      // If the server has stopped, a refresh would replace the page with the browser's error.
      const answer = document.hidden
        ? undefined
        : await fetch("/icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => undefined);
      if (answer?.ok) startTransition(router.refresh);
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [router, refreshing]);
  return null;
}

import { usePathname, useSearchParams } from "next/navigation";

/** Returns a function that gives this page's address with some parameters changed. An empty one is removed. */
export function useAddress(): (changes: Record<string, string>) => string {
  const path = usePathname();
  const current = useSearchParams();
  return (changes) => {
    const entries = Object.entries({ ...Object.fromEntries(current), ...changes }).filter(([, value]) => value !== "");
    return entries.length > 0 ? `${path}?${new URLSearchParams(entries)}` : path;
  };
}

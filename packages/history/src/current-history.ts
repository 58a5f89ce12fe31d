import type { History } from "./read/history.js";

// The server and the pages are bundled apart, and share one database connection through this slot.
const slot = globalThis as { spillwayHistory?: History };

export function provideHistory(history: History): void {
  slot.spillwayHistory = history;
}

export function currentHistory(): History {
  if (!slot.spillwayHistory) throw new Error("Start the dashboard with `spillway history`.");
  return slot.spillwayHistory;
}

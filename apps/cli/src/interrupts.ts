import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Turns the first Ctrl-C or termination into an abort, so that `work` can clean up. A second one ends the process. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const interrupt = (name: (typeof SIGNALS)[number]) => {
    process.exitCode = 128 + constants.signals[name];
    if (controller.signal.aborted) process.exit();
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    // Output that a stalled reader has not taken would keep the process alive.
    process.stderr.write("Cancelled.\n", () => process.exit());
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

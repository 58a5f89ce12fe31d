// A failed write is reported to the caller of `writeOut`; without a listener it would also crash the process.
process.stdout.on("error", () => {});

/** Resolves once the reader has taken the data, which holds a query to its reader's pace. */
export function writeOut(data: string | Uint8Array, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    process.stdout.write(data, (error) => {
      signal?.removeEventListener("abort", abort);
      if (error) reject(error);
      else resolve();
    });
  });
}

// A failed write is reported to the caller of `writeOut`; without a listener it would also crash the process.
process.stdout.on("error", () => {});

/** Resolves once the reader has taken the data, which holds a query to its reader's pace. */
export function writeOut(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(data, (error) => (error ? reject(error) : resolve()));
  });
}

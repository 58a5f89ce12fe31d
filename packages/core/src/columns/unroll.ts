/**
 * A loop over `row` from 0 to `length`, four rows at a time. V8 never unrolls, and for a short body its own work in
 * each turn (a stack check, the counter's overflow check) is half the cost.
 */
export function unrolledLoop(body: string): string {
  const turn = (row: string) => `    do { const row = ${row};\n${body}\n    } while (false);`;
  // The first loop takes one to four rows. If it could take none, V8 would compile it without having seen it run.
  return [
    `  for (let row = 0; row < length && row <= ((length - 1) & 3); row++) {\n${body}\n  }`,
    "  for (let firstRow = ((length - 1) & 3) + 1; firstRow < length; firstRow = (firstRow + 4) | 0) {",
    ...[0, 1, 2, 3].map((offset) => turn(`(firstRow + ${offset}) | 0`)),
    "  }",
  ].join("\n");
}

/** `target[row] = source[rows[row]]`. Make one for each type of array: a loop that has seen several is many times slower. */
export function gatherLoop<Values>(
  name: string,
): (source: Values, rows: Int32Array, length: number, target: Values) => void {
  const loop = unrolledLoop("target[row] = source[rows[row]];");
  return new Function(`return function ${name}(source, rows, length, target) {\n${loop}\n}`)();
}

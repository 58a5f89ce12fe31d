const RELATIVE_ERROR = 1e-9;
const DECIMAL = /^-?\d+\.\d+$/;

/**
 * Describes the first difference between two results whose cells are text, or gives `undefined`. Cells must be equal
 * to the last digit, except in the columns that `expected.inexact` marks as floating-point.
 */
export function findDifference(actual, expected, { ordered = true } = {}) {
  const { rows, inexact } = expected;
  if (actual.length !== rows.length) return `${actual.length} rows instead of ${rows.length}`;
  const [ours, theirs] = ordered
    ? [actual, rows]
    : withoutCommonRows(actual, rows).map((each) => inFixedOrder(each, inexact));
  const index = ours.findIndex(
    (row, at) =>
      row.length !== theirs[at].length || row.some((cell, column) => !agree(cell, theirs[at][column], inexact[column])),
  );
  return index < 0
    ? undefined
    : `row ${index} is ${JSON.stringify(ours[index])} instead of ${JSON.stringify(theirs[index])}`;
}

/** Takes out the rows that both sides spell alike. That is most rows, and sorting them would take far longer. */
function withoutCommonRows(actual, expected) {
  const unmatched = new Map();
  for (const row of expected) {
    const text = JSON.stringify(row);
    unmatched.get(text)?.push(row) ?? unmatched.set(text, [row]);
  }
  const ours = actual.filter((row) => !unmatched.get(JSON.stringify(row))?.pop());
  return [ours, [...unmatched.values()].flat()];
}

function withoutTrailingZeros(cell) {
  return cell !== null && DECIMAL.test(cell) ? cell.replace(/\.?0*$/, "") : cell;
}

function agree(actual, expected, isInexact) {
  if (actual === expected || withoutTrailingZeros(actual) === withoutTrailingZeros(expected)) return true;
  if (!isInexact || actual === null || expected === null) return false;
  // Spark's average or quotient of decimals is a decimal of at least six places, where DuckDB's is a double.
  const places = /\.(\d{6,})$/.exec(actual)?.[1].length;
  const rounding = places ? 0.5 * 10 ** -places : 0;
  return Math.abs(actual - expected) <= rounding + RELATIVE_ERROR * Math.abs(expected);
}

function inFixedOrder(rows, inexact) {
  const keyOf = (cell, column) =>
    inexact[column] && cell !== null ? Number(cell).toPrecision(9) : withoutTrailingZeros(cell);
  return rows
    .map((row) => ({ row, key: JSON.stringify(row.map(keyOf)) }))
    .sort((first, second) => (first.key < second.key ? -1 : Number(first.key > second.key)))
    .map(({ row }) => row);
}

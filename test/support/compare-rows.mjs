const RELATIVE_ERROR = 1e-9;
const DECIMAL = /^-?\d+\.\d+$/;

/**
 * Describes the first difference between two results whose cells are text, or gives `undefined`. Cells must be equal
 * to the last digit, except in the columns that `expected.inexact` marks as floating-point.
 */
export function findDifference(actual, expected, { ordered = true } = {}) {
  const { rows, inexact } = expected;
  if (actual.length !== rows.length) return `${actual.length} rows instead of ${rows.length}`;
  const [ours, theirs] = [actual, rows].map((each) => (ordered ? each : inFixedOrder(each, inexact)));
  const index = ours.findIndex(
    (row, at) =>
      row.length !== theirs[at].length || row.some((cell, column) => !agree(cell, theirs[at][column], inexact[column])),
  );
  return index < 0
    ? undefined
    : `row ${index} is ${JSON.stringify(ours[index])} instead of ${JSON.stringify(theirs[index])}`;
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

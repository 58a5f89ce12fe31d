import { internalError, RecentMap } from "@spillway/core/plan";
import library from "node-sql-parser/build/postgresql.js";

/** The shapes that node-sql-parser gives to the text that a `Spelling` holds. */
export type LibraryExpression =
  | { type: "column_ref"; column: { expr: { value: string } } }
  | { type: "unary_expr"; operator: string; expr: LibraryExpression }
  | { type: "binary_expr"; operator: string; left: LibraryExpression; right: LibraryRightSide }
  | { type: "function"; name: { name: { value: string }[] }; args: { value: LibraryExpression[] } }
  | { type: "case"; expr: LibraryExpression | null; args: LibraryCaseArm[] };

/** What follows IN and BETWEEN is a list, what follows IS may be a constant, and LIKE's pattern holds its ESCAPE. */
export type LibraryRightSide =
  | (LibraryExpression & { escape?: { value: { value: string } } })
  | { type: "expr_list"; value: LibraryExpression[] }
  | { type: "null" }
  | { type: "bool"; value: boolean };

export type LibraryNode<Type> = Extract<LibraryRightSide, { type: Type }>;

export type LibraryCaseArm =
  { type: "when"; cond: LibraryExpression; result: LibraryExpression } | { type: "else"; result: LibraryExpression };

export interface LibraryColumn {
  type: "expr";
  expr: LibraryExpression;
  as: string | null;
}

export interface LibraryTable {
  table: string;
  as: string | null;
  join?: string;
  using?: { value: string }[];
  on?: LibraryExpression | null;
}

export interface LibrarySelect {
  type: "select";
  distinct: { type: "DISTINCT" | null };
  columns: LibraryColumn[];
  from: LibraryTable[] | null;
  where: LibraryExpression | null;
  groupby: { columns: LibraryExpression[] } | null;
  having: LibraryExpression | null;
}

const parser = new library.Parser();

/**
 * The library is slow, above all before V8 has optimised it. Its texts hold no name or literal, so most of them recur,
 * as `term_0 = term_1` does. The trees are shared, and must not be changed.
 */
const recentTrees = new RecentMap<LibrarySelect>(2 ** 16);
const MAX_KEPT_TEXT = 2 ** 10;

/** Gives the tree, or the offset in `text` at which the library found a syntax error. */
export function parseWithLibrary(text: string): LibrarySelect | number {
  const known = recentTrees.get(text);
  if (known) return known;
  try {
    const tree = parser.astify(text, { database: "postgresql" }) as unknown as LibrarySelect;
    return text.length <= MAX_KEPT_TEXT ? recentTrees.set(text, tree, text.length) : tree;
  } catch (error) {
    const { location } = error as { location?: { start: { offset: number } } };
    if (!location) throw error;
    return location.start.offset;
  }
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.values(value).every(isEmpty));
}

/** Fails if the library put anything outside the fields that the caller reads: a clause is never dropped. */
export function consume<Node extends object>(node: Node, ...fields: (keyof Node)[]): void {
  for (const field in node) {
    if (field !== "type" && !fields.includes(field) && !isEmpty(node[field])) throw misread(`its field "${field}"`);
  }
}

export function misread(what: string): Error {
  return internalError(`The SQL parser returned a tree that was not expected, in ${what}.`);
}

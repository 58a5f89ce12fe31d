export const PAGE_SIZE = 50;

/** What a list's URL asks for. Nothing in it is trusted. */
export interface ListRequest {
  readonly search?: string;
  readonly status?: string;
  readonly sort?: string;
  readonly order?: string;
  readonly page?: string;
}

export interface Listing<Row> {
  readonly rows: Row[];
  readonly total: number;
  /** From 1. */
  readonly page: number;
  readonly sortable: readonly string[];
  readonly sort: string;
  readonly descending: boolean;
}

export interface Slice {
  readonly orderBy: Record<string, "asc" | "desc">[];
  readonly skip: number;
  readonly take: number;
}

interface ListSource<Row> {
  /** The first is the default. */
  readonly sortable: readonly [string, ...string[]];
  readonly defaultOrder: "asc" | "desc";
  /** The columns that make the order total, so that pages never overlap. */
  readonly key: readonly string[];
  count(): Promise<number>;
  find(slice: Slice): Promise<Row[]>;
}

/** Reads one page. A page in the second half is read backwards from the end, which halves the worst case. */
export async function list<Row>(request: ListRequest, source: ListSource<Row>): Promise<Listing<Row>> {
  const { sortable } = source;
  const sort = sortable.find((column) => column === request.sort) ?? sortable[0];
  const descending = (request.order ?? source.defaultOrder) === "desc";
  const total = await source.count();
  const page = Math.max(1, Math.min(parseId(request.page) ?? 1, Math.ceil(total / PAGE_SIZE)));
  const skip = (page - 1) * PAGE_SIZE;
  const take = Math.min(PAGE_SIZE, total - skip);
  const backwards = skip > total / 2;
  const direction = descending === backwards ? "asc" : "desc";
  const orderBy: Slice["orderBy"] = [...new Set([sort, ...source.key])].map((column) => ({ [column]: direction }));
  const rows = take === 0 ? [] : await source.find({ orderBy, skip: backwards ? total - skip - take : skip, take });
  return { rows: backwards ? rows.reverse() : rows, total, page, sortable, sort, descending };
}

/** A non-negative integer that fits a database column, or undefined. */
export function parseId(text: string | null | undefined): number | undefined {
  return /^\d{1,10}$/.test(text ?? "") && Number(text) < 2 ** 31 ? Number(text) : undefined;
}

/** Prisma types a JSON column as any JSON, and an enumeration as text. Only our own records are ever stored. */
export function asRecords<Row>(rows: Promise<object[]>): Promise<Row[]> {
  return rows as Promise<Row[]>;
}

export function asRecord<Row>(row: Promise<object | null>): Promise<Row | null> {
  return row as Promise<Row | null>;
}

import { join } from "node:path";
import { openDuckDb, sqlString } from "./duckdb.mjs";

export type ValueKind = "integer" | "decimal" | "double" | "string" | "date" | "boolean";

/** A seeded source of choices (mulberry32). */
export class Random {
  constructor(private state: number) {}

  fraction(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }
}

const WORDS = [
  "",
  " ",
  "a",
  "A",
  "ab",
  "abc",
  "b",
  "ba",
  "é",
  "añb",
  "日本",
  "日本語",
  "😀",
  "a😀b",
  "\uFFFD",
  "a longer string than most",
];

export const SQL_TYPES: Record<ValueKind, string> = {
  integer: "int",
  decimal: "decimal(9,2)",
  double: "double",
  string: "string",
  date: "date",
  boolean: "boolean",
};

/** Few different values, so that rows repeat and keys match. Doubles are quarters, whose sums are exact in any order. */
export function randomLiteral(kind: ValueKind, random: Random): string {
  switch (kind) {
    case "integer":
      return `(${random.between(-2, 7)})`;
    case "decimal":
      return `(${(random.between(-6, 14) * 0.35).toFixed(2)})`;
    case "double":
      return `cast(${random.between(-6, 14) / 4} as double)`;
    case "string":
      return sqlString(random.pick(WORDS));
    case "date":
      return `date '${random.pick([1969, 2000, 2024])}-0${random.between(2, 3)}-${random.pick(["01", "28"])}'`;
    case "boolean":
      return String(random.chance(0.5));
  }
}

export const COLUMNS: readonly { name: string; kind: ValueKind; type?: string }[] = [
  { name: "id", kind: "integer", type: "bigint" },
  { name: "k", kind: "integer", type: "bigint" },
  { name: "n", kind: "integer" },
  { name: "d", kind: "decimal" },
  { name: "f", kind: "double" },
  { name: "s", kind: "string" },
  { name: "dt", kind: "date" },
  { name: "b", kind: "boolean" },
];

/** The largest spans several batches and row groups. */
export const TABLE_ROWS = { t0: 0, t1: 1, t2: 9, t3: 25, t4: 70, t5: 5000 };

/** Makes the tables in DuckDB and as Parquet files. `id` is unique; the other columns have nulls and repeats. */
export async function randomTables(folder: string) {
  const random = new Random(1);
  const duckdb = await openDuckDb({}, { threads: "1", error_on_division_by_zero: "false" });
  const tables: Record<string, string> = {};
  const fields = COLUMNS.map(({ name, kind, type }) => `${name} ${type ?? SQL_TYPES[kind]}`);
  for (const [name, count] of Object.entries(TABLE_ROWS)) {
    const cell = (column: (typeof COLUMNS)[number], row: number) => {
      if (column.name === "id") return row;
      if (random.chance(0.15)) return "null";
      return column.name === "k" ? random.between(0, Math.ceil(count / 3)) : randomLiteral(column.kind, random);
    };
    const rows = Array.from({ length: count }, (_, row) => `(${COLUMNS.map((column) => cell(column, row))})`);
    tables[name] = join(folder, `${name}.parquet`);
    await duckdb.query(`create table ${name} (${fields})`);
    if (count > 0) await duckdb.query(`insert into ${name} values ${rows}`);
    await duckdb.query(`copy ${name} to ${sqlString(tables[name])} (row_group_size 4000)`);
  }
  return { duckdb, tables };
}

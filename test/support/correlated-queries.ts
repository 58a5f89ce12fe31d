/**
 * Random queries that nest correlated subqueries around and inside every operator. Each relation has the columns
 * (a INT, b INT, s STRING), so any of them fits wherever another does.
 */
import { Random } from "./random-tables.js";

export const TABLES = {
  t0: [],
  t1: ["1, 1, 'x'", "1, 1, 'x'", "2, NULL, 'é'", "NULL, 3, NULL", "3, 0, ''", "0, 2, '日本'"],
  t2: ["1, 2, 'x'", "2, 2, 'X'", "2, 3, 'é'", "4, 1, '😀'"],
  t3: ["NULL, NULL, NULL", "NULL, 1, 'x'", "3, 3, '日本'", "3, 3, '日本'", "-1, 0, 'y'"],
};

const ORDER = "a NULLS FIRST, b DESC NULLS LAST, s NULLS LAST";

export function correlatedQuery(seed: number): string {
  const random = new Random(seed);
  return new QueryGenerator(random).query(random.between(1, 2));
}

class QueryGenerator {
  private aliases = 0;

  constructor(private readonly choices: Random) {}

  /** `outer` lists the aliases that the query may read from the one around it. */
  query(depth: number, outer: string[] = []): string {
    const inner = () => this.query(depth - 1, outer);
    if (depth <= 0) return this.select(0, outer);
    return this.oneOf(
      () => this.select(depth, outer),
      () => this.select(depth, outer),
      () => this.select(depth, outer),
      () => this.grouped(depth, outer),
      () => this.windowed(depth, outer),
      () => `(${inner()}) ${this.pick("UNION", "INTERSECT", "EXCEPT")}${this.pick("", " ALL")} (${inner()})`,
      () =>
        `SELECT * FROM (${inner()}) ${this.alias()} ORDER BY ${ORDER} LIMIT ${this.random(4)} OFFSET ${this.random(2)}`,
      () => {
        const [name, left, right] = [this.alias(), this.alias(), this.alias()];
        const body = `SELECT ${left}.a, ${right}.b, ${left}.s FROM ${name} ${left} JOIN ${name} ${right} ON ${left}.b = ${right}.a`;
        return `WITH ${name} AS (${this.query(depth - 1)}) ${body}`;
      },
    );
  }

  private random(limit: number): number {
    return this.choices.between(0, limit - 1);
  }

  private pick<Item>(...items: Item[]): Item {
    return this.choices.pick(items);
  }

  private oneOf(...makers: (() => string)[]): string {
    return this.pick(...makers)();
  }

  private alias(): string {
    return `r${this.aliases++}`;
  }

  private source(depth: number, outer: string[]): string {
    if (depth > 0 && this.random(3) === 0) return `(${this.query(depth - 1, outer)})`;
    return this.random(12) === 0 ? "t0" : this.pick("t1", "t2", "t3");
  }

  /** FROM and WHERE, and the aliases that they define. */
  private rows(depth: number, outer: string[]): [string, string[]] {
    const [left, right] = [this.alias(), this.alias()];
    let from = `${this.source(depth, outer)} ${left}`;
    const own = [left];
    const shape = this.random(8);
    if (shape < 3) {
      const type = this.pick("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
      const key = `${this.column([left])} ${this.pick("=", "=", "=", "<", "IS NOT DISTINCT FROM")} ${this.column([right])}`;
      const rest = this.pick("", ` AND ${this.condition(0, [left, right], type === "INNER" ? outer : [])}`);
      from += ` ${type} JOIN ${this.source(depth, outer)} ${right} ON ${key}${rest}`;
      if (type !== "SEMI" && type !== "ANTI") own.push(right);
    } else if (shape === 3 && depth > 0) {
      from += ` ${this.pick("INNER", "LEFT")} JOIN LATERAL (${this.query(depth - 1, [left])}) ${right} ON true`;
      own.push(right);
    }
    const conditions = this.random(3) > 0 ? [this.condition(depth, own, outer)] : [];
    if (outer.length > 0 && this.random(3) > 0) {
      conditions.push(`${this.column(own)} ${this.pick("=", "=", "=", ">", "<>")} ${this.column(outer)}`);
    }
    return [`FROM ${from}${conditions.length > 0 ? ` WHERE ${conditions.join(" AND ")}` : ""}`, own];
  }

  private select(depth: number, outer: string[]): string {
    const [rows, own] = this.rows(depth, outer);
    const items = `${this.number(depth, own, outer)} AS a, ${this.number(0, own, [])} AS b, ${this.pick(...own)}.s AS s`;
    return `SELECT ${this.pick("", "", "", "DISTINCT ")}${items} ${rows}`;
  }

  private grouped(depth: number, outer: string[]): string {
    const [rows, own] = this.rows(depth - 1, outer);
    const [key, text] = [this.column(own), `${this.pick(...own)}.s`];
    const having = this.pick("", "", ` HAVING ${this.aggregate(own)} ${this.pick("<", ">=")} ${this.random(3)}`);
    const value = `${this.aggregate(own)} AS b`;
    return this.oneOf(
      () => `SELECT ${this.aggregate(own)} AS a, ${value}, max(${text}) AS s ${rows}${having}`,
      () => `SELECT ${key} AS a, ${value}, min(${text}) AS s ${rows} GROUP BY ${key}${having}`,
      () =>
        `SELECT ${key} AS a, ${value}, ${text} AS s ${rows} GROUP BY GROUPING SETS ((${key}, ${text}), (${key}), (${text}))${having}`,
    );
  }

  private aggregate(own: string[]): string {
    const call = this.oneOf(
      () => "count(*)",
      () => `${this.pick("count", "sum", "min", "max")}(${this.pick("", "", "DISTINCT ")}${this.column(own)})`,
    );
    return `CAST(${call}${this.pick("", "", "", ` FILTER (WHERE ${this.column(own)} > 1)`)} AS INT)`;
  }

  private windowed(depth: number, outer: string[]): string {
    const [rows, own] = this.rows(depth - 1, outer);
    const name = this.alias();
    const input = `SELECT ${this.column(own)} AS a, ${this.column(own)} AS b, ${own[0]}.s AS s ${rows}`;
    const partition = this.pick("", "PARTITION BY a ", "PARTITION BY s ");
    const byKey = `${partition}ORDER BY b ${this.pick("ASC", "DESC")} NULLS ${this.pick("FIRST", "LAST")}`;
    const frame = () =>
      `BETWEEN ${this.pick("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW")} AND ${this.pick("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING")}`;
    const summary = `${this.pick("sum", "count", "min", "max")}(a)`;
    // Rows that tie in the full order are identical, so it does not matter which comes first.
    const call = this.oneOf(
      () => `${this.pick("rank()", "dense_rank()", summary)} OVER (${byKey})`,
      () => `${summary} OVER (${byKey} RANGE ${frame()})`,
      () => `${this.pick("row_number()", "ntile(3)", "lag(b)", "lead(a, 2, 7)")} OVER (${partition}ORDER BY ${ORDER})`,
      () =>
        `${this.pick(summary, "first_value(b)", "last_value(b)", "nth_value(a, 2)")} OVER (${partition}ORDER BY ${ORDER} ROWS ${frame()})`,
    );
    return `SELECT a, CAST(w AS INT) AS b, s FROM (SELECT *, ${call} AS w FROM (${input}) ${name}) ${this.alias()}`;
  }

  private column(aliases: string[]): string {
    return `${this.pick(...aliases)}.${this.pick("a", "b")}`;
  }

  private number(depth: number, own: string[], outer: string[]): string {
    const column = () => this.column(this.random(4) === 0 ? [...own, ...outer] : own);
    const subquery = () => `(${this.query(depth - 1, own)}) ${this.alias()}`;
    const scalars = [
      () => `(SELECT CAST(${this.pick("count(*)", "count(a)", "sum(b)", "max(a)")} AS INT) FROM ${subquery()})`,
      () => `(SELECT b FROM ${subquery()} ORDER BY ${ORDER} LIMIT 1)`,
      // Where DuckDB's IN gives null, Spark's gives false.
      () => `CAST(coalesce(${this.condition(depth, own, outer)}, false) AS INT)`,
    ];
    return this.oneOf(
      column,
      column,
      column,
      () => `(${column()} ${this.pick("+", "-")} ${this.pick(column(), "1")})`,
      () => `coalesce(${column()}, ${this.random(3)})`,
      () => `CASE WHEN ${column()} > 1 THEN ${column()} END`,
      ...(depth > 0 ? scalars : []),
    );
  }

  private condition(depth: number, own: string[], outer: string[]): string {
    const value = () => this.number(0, own, outer);
    const subqueries = [
      () => `${this.pick("", "NOT ")}EXISTS (${this.query(depth - 1, own)})`,
      () => `${value()} ${this.pick("", "NOT ")}IN (SELECT a FROM (${this.query(depth - 1, own)}) ${this.alias()})`,
      () => `${value()} ${this.pick("=", "<", ">=")} ${this.number(depth, own, outer)}`,
      () => `${this.condition(depth - 1, own, outer)} ${this.pick("AND", "OR")} ${this.condition(depth, own, outer)}`,
    ];
    const text = this.oneOf(
      () => `${value()} ${this.pick("=", "<", ">=", "<>")} ${this.pick(value(), "1", "2")}`,
      () => `${value()} IS ${this.pick("", "NOT ", "NOT ")}NULL`,
      () =>
        this.pick(
          `${value()} ${this.pick("", "NOT ")}IN (1, 3${this.pick("", ", NULL")})`,
          `${this.pick(...own)}.s >= 'x'`,
        ),
      ...(depth > 0 ? subqueries : []),
    );
    return `(${text})`;
  }
}

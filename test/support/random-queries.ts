import { orderBy, RandomExpressions, type Value } from "./random-expressions.js";
import { COLUMNS, Random, TABLE_ROWS, type ValueKind } from "./random-tables.js";

/** Its columns are named c0, c1 and so on. */
interface Query {
  readonly sql: string;
  readonly kinds: readonly ValueKind[];
  /** An upper bound. */
  readonly rows: number;
}

/** What follows FROM. */
interface Source {
  readonly sql: string;
  readonly columns: readonly Value[];
  readonly rows: number;
  readonly aliases: readonly string[];
}

/** Bounds the product of the sizes of all that a query joins, so that any plan for it is quick. */
const MAX_ROWS = 60_000;
const JOINS = ["join", "join", "join", "left join", "left join", "right join", "full join", "semi join", "anti join"];

/** A query that means the same in Spark SQL and in DuckDB. An ordered one sorts by all its columns. */
export function randomQuery(seed: number): { sql: string; ordered: boolean } {
  const random = new Random(seed);
  const query = new QueryGenerator(random).query(2, MAX_ROWS);
  const ordered = random.chance(0.3);
  return { sql: ordered ? sorted(query, random) : query.sql, ordered };
}

function sorted({ sql, kinds }: Query, random: Random): string {
  return `select * from (${sql}) sorted order by ${orderBy(
    kinds.map((_, index) => `c${index}`),
    random,
  )}`;
}

class QueryGenerator {
  private aliases = 0;

  constructor(private readonly random: Random) {}

  query(depth: number, maxRows: number): Query {
    const { random } = this;
    const first = this.select(depth, maxRows);
    if (random.chance(0.12)) {
      const operator = random.pick([
        "union all",
        "union all",
        "union",
        "intersect",
        "except",
        "intersect all",
        "except all",
      ]);
      const source = this.source(depth - 1, maxRows);
      const over = new RandomExpressions(random, source.columns);
      const second = `select ${first.kinds.map((kind) => over.of(kind, 1))} from ${source.sql}`;
      return { ...first, sql: `(${first.sql}) ${operator} (${second})`, rows: first.rows + source.rows };
    }
    if (random.chance(0.12)) {
      const limit = random.between(0, 12);
      const offset = random.chance(0.3) ? ` offset ${random.between(1, 4)}` : "";
      return { ...first, sql: `${sorted(first, random)} limit ${limit}${offset}`, rows: Math.min(first.rows, limit) };
    }
    if (random.chance(0.08) && first.rows ** 2 <= maxRows) {
      const name = this.alias();
      const [left, right] = [name, name].map((table) => this.named(table, first));
      const joined = this.join(left, right);
      const body = this.selectFrom(joined, 0, maxRows);
      return { ...body, sql: `with ${name} as (${first.sql}) ${body.sql}` };
    }
    return first;
  }

  private select(depth: number, maxRows: number): Query {
    return this.selectFrom(this.source(depth, maxRows), depth, maxRows);
  }

  private selectFrom(source: Source, depth: number, maxRows: number): Query {
    const { random } = this;
    const over = new RandomExpressions(random, source.columns);
    const spare = maxRows / Math.max(1, source.rows);
    const conditions = random.several(0, random.chance(0.3) ? 2 : 1, () =>
      depth > 0 && random.chance(0.5) ? this.subqueryCondition(over, depth - 1, spare) : over.condition(2),
    );
    const where = conditions.length > 0 ? ` where ${conditions.join(random.pick([" and ", " and ", " or "]))}` : "";
    const hint = random.chance(0.2)
      ? `/*+ ${random.pick(["BROADCAST", "MERGE", "SHUFFLE_HASH"])}(${random.pick(source.aliases)}) */ `
      : "";
    const finish = (values: readonly Value[], prefix = "", suffix = ""): Query => ({
      sql: `select ${hint}${prefix}${values.map(({ sql }, index) => `${sql} as c${index}`).join(", ")} from ${source.sql}${where}${suffix}`,
      kinds: values.map((value) => value.kind),
      rows: Math.max(1, source.rows),
    });

    if (random.chance(0.35)) {
      const keys = [...new Set(random.several(0, 3, () => random.pick(source.columns)))];
      const list = keys.map((key) => key.sql).join(", ");
      const values = [...keys, ...random.several(1, 3, () => over.aggregate())];
      if (keys.length === 0) return { ...finish(values), rows: 1 };
      // The dialects disagree on whether no input has a grand total.
      if (random.chance(0.15))
        return finish(values, "", ` group by ${random.pick(["rollup", "cube"])}(${list}) having count(*) > 0`);
      const having = random.chance(0.3) ? ` having ${new RandomExpressions(random, values).condition(1)}` : "";
      return finish(values, "", ` group by ${list}${having}`);
    }
    const values = random.several(1, 4, () => over.any(2));
    if (random.chance(0.2)) values.push(over.window());
    if (depth > 0 && random.chance(0.12)) values.push(this.scalarSubquery(over, depth - 1, spare));
    if (depth > 0 && random.chance(0.08))
      values.push({ kind: "boolean", sql: `coalesce(${this.subqueryCondition(over, depth - 1, spare)}, false)` });
    return finish(values, random.chance(0.15) ? "distinct " : "");
  }

  private source(depth: number, maxRows: number): Source {
    let source = this.relation(depth, maxRows);
    for (let joins = this.random.pick([0, 0, 1, 1, 2, 3]); joins > 0; joins--) {
      source = this.join(source, this.relation(depth, maxRows / Math.max(1, source.rows)));
    }
    return source;
  }

  private relation(depth: number, maxRows: number): Source {
    const { random } = this;
    if (depth > 0 && random.chance(0.3)) {
      const query = this.query(depth - 1, maxRows);
      return this.named(`(${query.sql})`, query);
    }
    const fitting = Object.entries(TABLE_ROWS).filter(([, rows]) => rows <= Math.max(9, maxRows));
    const [table, rows] = random.pick(random.chance(0.9) ? fitting.slice(2) : fitting);
    const alias = this.alias();
    const columns = COLUMNS.map(({ name, kind }) => ({ kind, sql: `${alias}.${name}` }));
    return { sql: `${table} ${alias}`, columns, rows, aliases: [alias] };
  }

  private named(sql: string, { kinds, rows }: Query): Source {
    const alias = this.alias();
    const columns = kinds.map((kind, index) => ({ kind, sql: `${alias}.c${index}` }));
    return { sql: `${sql} ${alias}`, columns, rows, aliases: [alias] };
  }

  private join(left: Source, right: Source): Source {
    const { random } = this;
    const type = random.pick(JOINS);
    const both = [...left.columns, ...right.columns];
    const conditions = random.several(random.chance(0.9) ? 1 : 0, random.chance(0.15) ? 2 : 1, () =>
      this.link(left.columns, right.columns),
    );
    if (conditions.length === 0 || random.chance(0.2))
      conditions.push(new RandomExpressions(random, both).condition(2));
    const sql = `${left.sql} ${type} ${right.sql} on ${conditions.join(" and ")}`;
    if (type === "semi join" || type === "anti join") return { ...left, sql };
    const rows = Math.max(left.rows * right.rows, left.rows + right.rows);
    return { sql, columns: both, rows, aliases: [...left.aliases, ...right.aliases] };
  }

  /** Mostly an equality, between the two sets of columns. */
  private link(left: readonly Value[], right: readonly Value[]): string {
    const { random } = this;
    const shared = left.filter(({ kind }) => right.some((column) => column.kind === kind));
    const kind = shared.length > 0 ? random.pick(shared).kind : "integer";
    const [first, second] = [left, right].map((columns) => {
      const over = new RandomExpressions(random, columns);
      return random.chance(0.8) ? over.column(kind) : over.of(kind, 1);
    });
    return `(${first} ${random.chance(0.8) ? "=" : random.pick(["is not distinct from", "<", "<>", ">="])} ${second})`;
  }

  /** A FROM and a WHERE that may refer to the outer query. */
  private subqueryBody(outer: RandomExpressions, depth: number, maxRows: number) {
    const { random } = this;
    const source = this.source(depth, maxRows);
    const over = new RandomExpressions(random, source.columns);
    const conditions = [
      ...random.several(0, random.chance(0.2) ? 2 : 1, () => this.link(outer.columns, source.columns)),
      ...(random.chance(0.4) ? [over.condition(1)] : []),
      ...(random.chance(0.1)
        ? [new RandomExpressions(random, [...outer.columns, ...source.columns]).condition(1)]
        : []),
      ...(depth > 0 && random.chance(0.15)
        ? [this.subqueryCondition(over, depth - 1, maxRows / Math.max(1, source.rows))]
        : []),
    ];
    return { over, body: `from ${source.sql}${conditions.length > 0 ? ` where ${conditions.join(" and ")}` : ""}` };
  }

  private scalarSubquery(outer: RandomExpressions, depth: number, maxRows: number): Value {
    const { over, body } = this.subqueryBody(outer, depth, maxRows);
    const { kind, sql } = over.aggregate();
    return { kind, sql: `(select ${sql} ${body})` };
  }

  private subqueryCondition(outer: RandomExpressions, depth: number, maxRows: number): string {
    const { random } = this;
    if (random.chance(0.3)) {
      const { kind, sql } = this.scalarSubquery(outer, depth, maxRows);
      return `(${outer.of(kind, 1)} ${random.pick(["=", "<", ">=", "<>"])} ${sql})`;
    }
    const { over, body } = this.subqueryBody(outer, depth, maxRows);
    const not = random.chance(0.4) ? "not " : "";
    const { kind, sql } = over.any(1);
    return random.chance(0.5)
      ? `(${not}exists (select 1 ${body}))`
      : `(${outer.of(kind, 1)} ${not}in (select ${sql} ${body}))`;
  }

  private alias(): string {
    return `r${this.aliases++}`;
  }
}

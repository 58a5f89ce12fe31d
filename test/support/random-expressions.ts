import { type Random, randomLiteral, SQL_TYPES, type ValueKind } from "./random-tables.js";

export interface Value {
  readonly sql: string;
  readonly kind: ValueKind;
}

const COMPARISONS = ["=", "<>", "<", "<=", ">", ">=", "is distinct from", "is not distinct from"];

/** Expressions over some columns that mean the same in Spark SQL and in DuckDB. */
export class RandomExpressions {
  constructor(
    private readonly random: Random,
    readonly columns: readonly Value[],
  ) {}

  anyKind(): ValueKind {
    return this.random.pick(this.columns).kind;
  }

  column(kind: ValueKind): string {
    const matching = this.columns.filter((column) => column.kind === kind);
    return matching.length > 0 ? this.random.pick(matching).sql : randomLiteral(kind, this.random);
  }

  any(depth: number): Value {
    const kind = this.anyKind();
    return { kind, sql: this.of(kind, depth) };
  }

  of(kind: ValueKind, depth: number): string {
    const { random } = this;
    if (depth === 0 || random.chance(0.45)) {
      if (random.chance(0.9)) return this.column(kind);
      return random.chance(0.8) ? randomLiteral(kind, random) : `cast(null as ${SQL_TYPES[kind]})`;
    }
    const inner = (innerKind = kind) => this.of(innerKind, depth - 1);
    const general = [
      () => `coalesce(${inner()}, ${inner()})`,
      () => `nullif(${inner()}, ${inner()})`,
      () => `case when ${this.condition(depth - 1)} then ${inner()}${random.chance(0.7) ? ` else ${inner()}` : ""} end`,
      () => `${random.pick(["least", "greatest"])}(${inner()}, ${inner()})`,
    ];
    const sum = () => `(${inner()} ${random.pick(["+", "-"])} ${inner()})`;
    const numeric = [sum, () => `abs(${inner()})`, () => `(${inner()} * ${random.between(1, 3)})`];
    const specific: Record<ValueKind, (() => string)[]> = {
      integer: [
        ...numeric,
        () => `(${inner()} % ${random.between(2, 5)})`,
        () => `length(${inner("string")})`,
        () => `${random.pick(["year", "month", "day"])}(${inner("date")})`,
        () => this.guardedDivision((guard, remainder) => `case when ${guard} then ${remainder} end`),
      ],
      decimal: [...numeric, () => `(${inner()} + ${inner("integer")} % 9)`],
      double: [...numeric, () => `cast(${inner("integer")} as double)`],
      string: [
        () => `(${inner()} || ${inner()})`,
        () => `substring(${inner()}, ${random.between(1, 3)}, ${random.between(0, 3)})`,
        () => `${random.pick(["upper", "lower", "trim"])}(${inner()})`,
        () => `cast(${inner("integer")} as string)`,
      ],
      date: [() => `(${inner()} + ${random.between(1, 40)})`],
      boolean: [() => this.condition(depth - 1)],
    };
    return random.pick([...general, ...specific[kind], ...specific[kind]])();
  }

  condition(depth: number): string {
    const { random } = this;
    const kind = this.anyKind();
    const value = () => this.of(kind, Math.max(0, depth - 1));
    const literal = () => randomLiteral(kind, random);
    const not = () => (random.chance(0.3) ? "not " : "");
    const simple = [
      () => `${value()} ${random.pick(COMPARISONS)} ${literal()}`,
      () => `${value()} ${random.pick(["<", "<=", ">", ">=", "<>"])} ${literal()}`,
      () => `${value()} ${random.pick(COMPARISONS)} ${value()}`,
      () => `${value()} is ${random.pick(["", "not "])}null`,
      () => `${value()} ${not()}in (${random.several(1, 5, () => (random.chance(0.05) ? "null" : literal()))})`,
      () => `${value()} ${not()}between ${literal()} and ${value()}`,
      () => `${this.of("string", 0)} ${not()}like '${random.pick(["a%", "%b", "_", "%本%", "a_b", "%"])}'`,
    ];
    if (depth === 0 || random.chance(0.4)) return `(${random.pick(simple)()})`;
    const inner = () => this.condition(depth - 1);
    const compound = [
      () => `${inner()} and ${inner()}`,
      () => `${inner()} or ${inner()}`,
      () => `not ${inner()}`,
      () => `(${inner()} and ${inner()}) or (${inner()} and ${inner()})`,
      (shared = inner()) => `(${shared} and ${inner()}) or (${inner()} and ${shared})`,
      () => this.guardedDivision((guard, remainder) => `${guard} and ${remainder} < 3`),
    ];
    return `(${random.pick(compound)()})`;
  }

  /** Fails if the division is ever moved ahead of its guard. The reference gives null there instead. */
  private guardedDivision(combine: (guard: string, remainder: string) => string): string {
    const divisor = this.column("integer");
    return combine(`${divisor} <> 0`, `17 % ${divisor}`);
  }

  aggregate(): Value {
    const { random } = this;
    const distinct = random.chance(0.25) ? "distinct " : "";
    const filter = random.chance(0.15) ? ` filter (where ${this.condition(1)})` : "";
    const { kind, sql } = this.any(1);
    const summed = random.pick(["integer", "decimal", "double"] as const);
    const call = random.pick<Value>([
      { kind: "integer", sql: "count(*)" },
      { kind: "integer", sql: `count(${distinct}${sql})` },
      { kind, sql: `${random.pick(["min", "max"])}(${sql})` },
      { kind: summed, sql: `sum(${distinct}${this.of(summed, 1)})` },
    ]);
    return { kind: call.kind, sql: call.sql + filter };
  }

  window(): Value {
    const { random } = this;
    const partition = random.chance(0.75)
      ? `partition by ${random.several(1, 2, () => random.pick(this.columns).sql)} `
      : "";
    const over = (order: string, frame = "") => `over (${partition}order by ${order}${frame})`;
    const someOrder = orderBy(
      random.several(1, 2, () => random.pick(this.columns).sql),
      random,
    );
    // Rows that tie on every column are interchangeable, so the result does not depend on their order.
    const totalOrder = orderBy(
      this.columns.map((column) => column.sql),
      random,
    );
    const frame = (unit: string) =>
      ` ${unit} between ${random.pick(["unbounded preceding", "2 preceding", "current row"])} and ${random.pick(["current row", "1 following", "unbounded following"])}`;
    const { kind, sql } = random.pick(this.columns);
    const total = random.pick<Value>([
      { kind: "integer", sql: `count(${random.pick(["*", sql])})` },
      { kind: "integer", sql: `sum(${this.column("integer")})` },
      { kind, sql: `${random.pick(["min", "max"])}(${sql})` },
    ]);
    return random.pick<Value>([
      { kind: "integer", sql: `${random.pick(["rank", "dense_rank"])}() ${over(someOrder)}` },
      { kind: "integer", sql: `${random.pick(["row_number()", "ntile(3)"])} ${over(totalOrder)}` },
      { kind, sql: `${random.pick(["lag", "lead"])}(${sql}, ${random.between(0, 2)}) ${over(totalOrder)}` },
      { kind, sql: `${random.pick(["first_value", "last_value"])}(${sql}) ${over(totalOrder, frame("rows"))}` },
      { ...total, sql: `${total.sql} over (${partition})` },
      { ...total, sql: `${total.sql} ${over(someOrder)}` },
      { ...total, sql: `${total.sql} ${over(totalOrder, frame("rows"))}` },
      {
        ...total,
        sql: `${total.sql} ${over(orderBy([`cast(${this.column("integer")} as bigint)`], random), frame("range"))}`,
      },
    ]);
  }
}

/** The dialects place nulls differently unless told. */
export function orderBy(keys: readonly string[], random: Random): string {
  return keys.map((key) => `${key} ${random.pick(["asc", "desc"])} nulls ${random.pick(["first", "last"])}`).join(", ");
}

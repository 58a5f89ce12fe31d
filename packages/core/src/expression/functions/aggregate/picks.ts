/** Aggregates that keep one of their values: the least, the greatest, the first or the last. */

import type { Expr } from "../../../base/plan/expression.js";
import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import { BOOLEAN, type DataType, sameType } from "../../../base/types/data-type.js";
import { layoutOf } from "../../../data/columns/column.js";
import { type Emitter, NEVER, type Operand, operand } from "../../codegen/emitter.js";
import { emitField } from "../../codegen/nested-parts.js";
import { type Build, integer, literalValue, text } from "../declare.js";
import type { Accumulator, AccumulatorState, AggregateFunction, ResolvedAggregate } from "../definition.js";
import { compareSource } from "../scalar/comparison.js";
import { accumulate, aggregate, emitCopyToArena, OBJECT_BYTES, whenPresent } from "./declare.js";

/** The second slot says what the group holds. For bytes, the first is their count, and two more are their place and room. */
const EMPTY = 0;
const IN_SLOT = 1;
const IN_BOX = 2;

function load(code: Emitter, state: AccumulatorState, type: DataType): Operand {
  const slot = state.slot(0);
  const layout = layoutOf(type);
  if (layout === "bytes") {
    const start = code.constant(`${state.slot(2)} | 0`);
    const end = code.constant(`(${start} + ${slot}) | 0`);
    return { ...operand(type, code.constant(`${state.arena}.bytes`), NEVER, start, end), view: `${state.arena}.view` };
  }
  if (layout === "exact")
    return operand(type, code.constant(`${state.slot(1)} === ${IN_BOX} ? ${state.boxed} : ${slot}`));
  return operand(
    type,
    code.constant(type.kind === "boolean" ? `${slot} !== 0` : layout === "int" ? `${slot} | 0` : slot),
  );
}

function keep(code: Emitter, state: AccumulatorState, input: Operand): void {
  const { type, value, start, end } = input;
  const { boxed, boxedBytes } = state;
  const [slot, held] = [state.slot(0), state.slot(1)];
  if (layoutOf(type) === "bytes") {
    const length = code.constant(`${end} - ${start}`);
    const { arena } = state;
    const [place, room] = [state.slot(2), state.slot(3)];
    code.block(`if (${length} > ${room})`, () => {
      // Growing by half bounds what a group leaves behind to twice its room.
      const size = code.constant(`(${length} + (${room} >> 1)) | 0`);
      code.line(
        `${arena}.reserve(${size}); ${place} = ${arena}.length; ${room} = ${size}; ${arena}.length += ${size};`,
      );
    });
    emitCopyToArena(code, state, input, place);
    code.line(`${slot} = ${length}; ${held} = ${IN_SLOT};`);
    return;
  }
  code.block(`if (typeof ${value} !== "bigint")`, () => code.line(`${slot} = +${value}; ${held} = ${IN_SLOT};`));
  if (layoutOf(type) !== "exact") return;
  code.block("else", () => {
    code.line(`if (${boxed} === undefined) ${boxedBytes} += ${OBJECT_BYTES};`);
    code.line(`${boxed} = ${value}; ${held} = ${IN_BOX};`);
  });
}

/** An accumulator that skips nulls, and replaces what it holds with what `next` passes to `replace`. */
export function keeper(
  name: string,
  next: (code: Emitter, input: Operand, held: Operand, replace: (value: Operand) => void) => void,
): Accumulator {
  return {
    name,
    merge: name,
    emptyResult: null,
    slots: ({ type }) => (layoutOf(type) === "bytes" ? [0, EMPTY, 0, 0] : [0, EMPTY]),
    touch: ({ arena, slot }, { type }) =>
      layoutOf(type) === "bytes" ? `${arena}.bytes[Math.min(${arena}.bytes.length - 1, ${slot(2)} | 0)]` : undefined,
    update: (code, state, call) =>
      whenPresent(code, call, ([input]) => {
        code.block(`if (${state.slot(1)} === ${EMPTY})`, () => keep(code, state, input));
        code.block("else", () => next(code, input, load(code, state, call.type), (value) => keep(code, state, value)));
      }),
    ofRow: ({ args: [value], type }) => (sameType(value.type, type) ? value : undefined),
    result(code, state, { type }) {
      const result = code.declare(type, true);
      code.block(`if (${state.slot(1)} !== ${EMPTY})`, () => code.assign(result, load(code, state, type)));
      return result;
    },
  };
}

/** The accumulator, for only the rows for which `matters` gives source that holds. Others never compute its argument. */
function skipping(
  plain: Accumulator,
  matters: (code: Emitter, state: AccumulatorState, call: AccumulatorCall) => string | undefined,
): Accumulator {
  return {
    ...plain,
    update(code, state, call) {
      const condition = matters(code, state, call);
      if (condition === undefined) plain.update(code, state, call);
      else code.block(`if (${condition})`, () => plain.update(code, state, call));
    },
  };
}

/** The first field of a struct that `expr` builds, perhaps only when that field is not null. */
function leadingField(code: Emitter, expr: Expr): Expr | undefined {
  const { functions } = code.context;
  if (expr.kind !== "call" || functions.canFail(expr) || !functions.isDeterministic(expr)) return undefined;
  if (expr.name === "named_struct") return expr.args[1];
  const [, built, otherwise] = expr.args;
  const isOptional =
    expr.name === "case" && expr.args.length === 3 && otherwise.kind === "literal" && otherwise.value === null;
  return isOptional ? leadingField(code, built) : undefined;
}

function extreme(name: string, beats: "<" | ">"): Accumulator {
  const plain = keeper(name, (code, input, held, replace) =>
    code.block(`if (${compareSource(code, beats, input, held)})`, () => replace(input)),
  );
  // Most structs lose by their first field, and are never built.
  return skipping(
    {
      ...plain,
      rowOrder: "ignored",
      isExtreme: true,
      totals: beats === "<" ? "least" : "greatest",
      canRunEarly: () => true,
    },
    (code, state, { type, args: [value] }) => {
      const leading = leadingField(code, value);
      if (!leading || type.kind !== "struct" || !code.context.fastPaths.take("leading-field")) return undefined;
      const [field, loses] = [code.evaluate(leading), code.declare(BOOLEAN, false).value];
      code.block(`if (${state.slot(1)} !== ${EMPTY} && !${field.isNull})`, () => {
        const held = emitField(code, load(code, state, type), type.fields, 0);
        code.unless(held.isNull, () => code.line(`${loses} = ${compareSource(code, beats, held, field)};`));
      });
      return `!${loses}`;
    },
  );
}

export function pickAccumulators(): Accumulator[] {
  return [
    extreme("min", "<"),
    extreme("max", ">"),
    skipping({ ...keeper("first", () => {}), rowOrder: "kept" }, (_, state) => `${state.slot(1)} === ${EMPTY}`),
    { ...keeper("last", (_code, input, _held, replace) => replace(input)), rowOrder: "kept" },
  ];
}

/** Accumulators skip nulls, so a value whose null counts is wrapped in a struct. */
function pickByPosition(name: string, [value, ignoreNulls]: Expr[], build: Build): ResolvedAggregate {
  if (ignoreNulls && literalValue(ignoreNulls) === true) return accumulate(name, value.type, [value]);
  const wrapped = build("named_struct", text("value"), value);
  return accumulate(name, wrapped.type, [wrapped], (picked) => build("get_field", picked, integer(0)));
}

function pickByOrder(name: string, [value, order]: Expr[], build: Build): ResolvedAggregate {
  const pair = build(
    "case",
    build("isnotnull", order),
    build("named_struct", text("order"), order, text("value"), value),
  );
  return accumulate(name, pair.type, [pair], (picked) => build("get_field", picked, integer(1)));
}

export function pickFunctions(): AggregateFunction[] {
  const pick = (name: string) => (args: Expr[]) => accumulate(name, args[0].type, args);
  const byPosition = (name: string, aliases: string[]) => ({
    ...aggregate(`${name}(any, const boolean?) -> same`, (args, build) => pickByPosition(name, args, build), aliases),
    takesIgnoreNulls: true,
  });
  return [
    aggregate("min(orderable) -> same", pick("min")),
    aggregate("max(orderable) -> same", pick("max")),
    aggregate("bool_and(boolean) -> boolean", pick("min"), ["every"]),
    aggregate("bool_or(boolean) -> boolean", pick("max"), ["any", "some"]),
    aggregate("min_by(any, orderable) -> same", (args, build) => pickByOrder("min", args, build)),
    aggregate("max_by(any, orderable) -> same", (args, build) => pickByOrder("max", args, build)),
    byPosition("first", ["first_value", "any_value"]),
    byPosition("last", ["last_value"]),
  ];
}

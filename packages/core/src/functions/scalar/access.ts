/** Making arrays, maps and structs, and reading their parts. */
import type { Emitter, Operand } from "../../codegen/emitter.js";
import { emitField } from "../../codegen/nested-parts.js";
import type { CallExpr, Expr } from "../../plan/expression.js";
import { arrayOf, type DataType, type Field, INT, mapOf, STRING, structOf, VOID } from "../../types/data-type.js";
import type { Value } from "../../types/value.js";
import { castTo } from "../casts/cast.js";
import { commonType, unify } from "../casts/coercion.js";
import { valueToText } from "../casts/to-text.js";
import { compareValues, equalityKey, isOrderable } from "../compare-values.js";
import { emitBoxed, emitted, literalValue, plain, prepared, rewrite, text } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { fail, mismatch, quoted, sqlName } from "../failures.js";
import { requireConstant, wrongArgumentCount } from "../signature.js";
import { type ArrayType, isNumeric, type MapType } from "../type-classes.js";

export type List = readonly Value[];
export type Entries = readonly List[];

export function elementType(array: Expr): DataType {
  return (array.type as ArrayType).element;
}

export function mapType(map: Expr): MapType {
  return map.type as MapType;
}

export function checkedMapType(key: DataType, value: DataType): DataType {
  return isOrderable(key) ? mapOf(key, value) : mismatch("The key of a map cannot be or contain a map.");
}

/** The entries, unless a key is null or repeated. */
export function checkedMap(call: CallExpr, entries: Entries): Entries {
  const seen = new Set<Value>();
  for (const [key] of entries) {
    if (key === null) fail("NULL_MAP_KEY", "The key of a map cannot be null.");
    if (seen.size === seen.add(equalityKey(key)).size) {
      fail(
        "DUPLICATED_MAP_KEY",
        `The key ${quoted(valueToText(mapType(call).key, key, "UTC"))} occurs twice in a map.`,
      );
    }
  }
  return entries;
}

function requirePairs(name: string, args: readonly Expr[]): void {
  if (args.length % 2 !== 0) wrongArgumentCount(name, "an even number of", args.length);
}

function isFirstOfPair(_: unknown, index: number): boolean {
  return index % 2 === 0;
}

function isSecondOfPair(_: unknown, index: number): boolean {
  return index % 2 === 1;
}

function structType(args: readonly Expr[]): DataType {
  requirePairs("named_struct", args);
  const fields = args.filter(isFirstOfPair).map((arg, index): Field => {
    const name = requireConstant("named_struct", arg).value;
    if (typeof name !== "string") mismatch("The name of a field must be a string.");
    return { name, type: args[2 * index + 1].type, nullable: true };
  });
  return { kind: "struct", fields };
}

function unifyPairs(args: Expr[], context: FunctionContext): Expr[] {
  requirePairs("map", args);
  const values = unify("map", args.filter(isSecondOfPair), context);
  return unify("map", args.filter(isFirstOfPair), context).flatMap((key, index) => [key, values[index]]);
}

function fieldType([source, ordinal]: readonly Expr[]): DataType {
  const struct = source.type.kind === "array" ? source.type.element : source.type;
  const field = struct.kind === "struct" ? struct.fields[literalValue(ordinal) as number] : undefined;
  if (!field) mismatch(`${sqlName(source.type)} has no such field.`);
  return source.type.kind === "array" ? arrayOf(field.type) : field.type;
}

function emitGetField(code: Emitter, call: CallExpr): Operand {
  const [source, position] = call.args;
  const { type } = source;
  if (type.kind === "struct") {
    const ordinal = literalValue(position) as number;
    return code.strict({ ...call, args: [source] }, ([struct]) => emitField(code, struct, type.fields, ordinal));
  }
  return emitBoxed(code, call, (structs: readonly (List | null)[], ordinal: number) =>
    structs.map((fields) => fields?.[ordinal] ?? null),
  );
}

/** Casts an array's index to INT, or a map and its key to a common key type. */
export function typeLookup([source, key]: Expr[], context: FunctionContext): Expr[] {
  const { type } = source;
  const wanted = type.kind === "map" ? commonType([type.key, key.type]) : INT;
  if (
    !wanted ||
    (type.kind !== "map" && !isNumeric(key.type) && key.type.kind !== "string" && key.type.kind !== "void")
  ) {
    mismatch(`${sqlName(type)} cannot be looked up with ${sqlName(key.type)}.`);
  }
  if (type.kind === "map" && type.key.kind === "string") return [source, castTo(key, STRING, context)];
  return [
    type.kind === "map" ? castTo(source, mapOf(wanted, type.value), context) : source,
    castTo(key, wanted, context),
  ];
}

export function findEntry(keyType: DataType, entries: Entries, key: Value): List | undefined {
  return entries.find((entry) => compareValues(keyType, entry[0], key) === 0);
}

function lookup(name: string, readElement: (items: List, index: number) => Value): ScalarFunction {
  return prepared(
    `${name}(array|map, any) -> T or error`,
    ({ args: [{ type }] }) =>
      type.kind === "map"
        ? (entries: Entries, key: Value) => findEntry(type.key, entries, key)?.[1] ?? null
        : readElement,
    {
      adjust: typeLookup,
      returns: ([source]) => (source.type.kind === "map" ? source.type.value : elementType(source)),
      canFail: ({ args }) => args[0].type.kind === "array",
    },
  );
}

function outOfBounds(code: string, items: List, index: number, hint: string): never {
  return fail(code, `The index ${index} is outside an array of ${items.length}. Use \`${hint}\` to get NULL instead.`);
}

export function zeroIndex(): never {
  return fail("INVALID_INDEX_OF_ZERO", "The index 0 is invalid: the first element is 1, and the last is -1.");
}

function elementAt(items: List, index: number): Value | undefined {
  return index === 0 ? zeroIndex() : items.at(index > 0 ? index - 1 : index);
}

export function accessFunctions(): ScalarFunction[] {
  const acceptsNull = true;
  return [
    plain("array(T...) -> T[]", (...items: Value[]) => items, { acceptsNull }),
    emitted(
      "named_struct(any...) -> struct",
      (code, call) =>
        emitBoxed(code, { ...call, args: call.args.filter(isSecondOfPair) }, (...fields: Value[]) => fields, true),
      { acceptsNull, returns: structType },
    ),
    rewrite("struct(any...) -> struct", (args, build) =>
      build("named_struct", ...args.flatMap((arg, index) => [text(`col${index + 1}`), arg])),
    ),
    prepared(
      "map(any...) -> map or error",
      (call) =>
        (...items: Value[]) =>
          checkedMap(
            call,
            items.filter(isFirstOfPair).map((key, index) => [key, items[2 * index + 1]]),
          ),
      {
        acceptsNull,
        adjust: unifyPairs,
        returns: ([key, value]) => checkedMapType(key?.type ?? VOID, value?.type ?? VOID),
      },
    ),
    {
      ...emitted("get_field(struct|array, const int) -> T", emitGetField, { returns: fieldType }),
      signature: undefined,
    },
    {
      ...lookup("subscript", (items, index) =>
        index >= 0 && index < items.length ? items[index] : outOfBounds("INVALID_ARRAY_INDEX", items, index, "get"),
      ),
      signature: undefined,
    },
    lookup("element_at", (items, index) => {
      const element = elementAt(items, index);
      return element === undefined
        ? outOfBounds("INVALID_ARRAY_INDEX_IN_ELEMENT_AT", items, index, "try_element_at")
        : element;
    }),
    lookup("try_element_at", (items, index) => elementAt(items, index) ?? null),
    plain("get(T[], int) -> T", (items: List, index: number) => items[index] ?? null),
    plain("map_entries(map) -> array", (entries: Entries) => entries, {
      returns: ([map]) => arrayOf(structOf({ key: mapType(map).key, value: mapType(map).value })),
    }),
  ];
}

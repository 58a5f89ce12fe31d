import type { CallExpr, Expr } from "../../../base/plan/expression.js";
import { arrayOf, type DataType, isNested, STRING, structOf } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { checkSize, invalidParameter, mismatch, sqlName } from "../../../base/value-errors.js";
import { compareValues, equalityKey, isOrderable } from "../../../data/values/compare-values.js";
import { NEVER } from "../../codegen/emitter.js";
import { castTo } from "../casts/cast.js";
import { type Implementation, type Options, plain, prepared } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { reachesFar, repeatsMuch } from "../growth.js";
import { elementType, type List, zeroIndex } from "./access.js";
import { emitJoin } from "./string-bytes.js";

export type Compare = (left: Value, right: Value) => number;

export function requireOrderableElements(args: Expr[]): Expr[] {
  return isOrderable(args[0].type) ? args : mismatch(`The elements of ${sqlName(args[0].type)} cannot be compared.`);
}

/** A function that compares the elements of its first argument. */
function comparing(
  signature: string,
  prepare: (compare: Compare) => Implementation,
  options?: Options,
): ScalarFunction {
  const prepareFor = ({ args }: CallExpr) => prepare(compareValues.bind(null, elementType(args[0])));
  return prepared(signature, prepareFor, { adjust: requireOrderableElements, ...options });
}

/** Spark's sets tell -0.0 from 0.0. */
function setKey(item: Value): Value {
  return Object.is(item, -0) ? "-0" : equalityKey(item);
}

export function distinct(items: List): List {
  const seen = new Set<Value>();
  return items.filter((item) => seen.size < seen.add(setKey(item)).size);
}

function membersOf(items: List): (item: Value) => boolean {
  const keys = new Set(items.map(setKey));
  return (item) => keys.has(setKey(item));
}

function overlap(left: List, right: List): boolean | null {
  const isInRight = membersOf(right);
  if (left.some((item) => item !== null && isInRight(item))) return true;
  return left.length > 0 && right.length > 0 && (left.includes(null) || right.includes(null)) ? null : false;
}

function slice(items: List, start: number, length: number): List {
  if (start === 0) invalidParameter("slice", "positions start at 1.");
  if (length < 0) invalidParameter("slice", "the length cannot be negative.");
  const from = start > 0 ? start - 1 : items.length + start;
  return from < 0 ? [] : items.slice(from, from + length);
}

function filled(item: Value, count: number): Value[] {
  checkSize("array", count);
  return new Array(Math.max(0, count)).fill(item);
}

function insert(items: List | null, position: number | null, item: Value): List | null {
  if (items === null || position === null) return null;
  const at = position > 0 ? position - 1 : position < 0 ? items.length + position + 1 : zeroIndex();
  if (at < 0) return [item, ...filled(null, -at), ...items];
  return [...items.slice(0, at), ...filled(null, at - items.length), item, ...items.slice(at)];
}

export function extremeOf(compare: Compare, sign: number): Implementation {
  return (items: List) =>
    items.reduce(
      (best, item) => (best === null || (item !== null && sign * compare(item, best) > 0) ? item : best),
      null,
    );
}

function flattenedType([{ type }]: readonly Expr[]): DataType {
  return type.kind === "array" && type.element.kind === "array"
    ? type.element
    : mismatch("`flatten` needs an array of arrays.");
}

export function arrayFunctions(): ScalarFunction[] {
  const adjust = requireOrderableElements;
  const acceptsNull = true;
  const ofElements: Options = { returns: ([array]) => elementType(array) };
  return [
    comparing(
      "array_remove(T[], T) -> T[]",
      (compare) => (items: List, unwanted: Value) => items.filter((item) => compare(item, unwanted) !== 0),
    ),
    comparing("array_min(array) -> T", (compare) => extremeOf(compare, -1), ofElements),
    comparing("array_max(array) -> T", (compare) => extremeOf(compare, 1), ofElements),
    comparing(
      "sort_array(array, const boolean!?) -> same",
      (compare) =>
        (items: List, ascending = true) =>
          items.toSorted(ascending ? compare : (left, right) => compare(right, left)),
    ),
    plain("array_distinct(array) -> same", distinct, { adjust }),
    plain("array_union(T[], T[]) -> T[]", (left: List, right: List) => distinct([...left, ...right]), { adjust }),
    plain("array_intersect(T[], T[]) -> T[]", (left: List, right: List) => distinct(left.filter(membersOf(right))), {
      adjust,
    }),
    plain(
      "array_except(T[], T[]) -> T[]",
      (left: List, right: List) => {
        const isInRight = membersOf(right);
        return distinct(left.filter((item) => !isInRight(item)));
      },
      { adjust },
    ),
    plain("arrays_overlap(T[], T[]) -> boolean", overlap, { adjust }),
    plain("array_compact(array) -> same", (items: List) => items.filter((item) => item !== null)),
    plain("array_append(T[], T) -> T[]", (items: List | null, item: Value) => insert(items, -1, item), { acceptsNull }),
    plain("array_prepend(T[], T) -> T[]", (items: List | null, item: Value) => insert(items, 1, item), { acceptsNull }),
    plain("array_insert(T[], int, T) -> T[] or error", insert, { acceptsNull, mayRunLong: reachesFar }),
    plain(
      "array_repeat(T, int) -> T[]",
      (item: Value, count: number | null) => (count === null ? null : filled(item, count)),
      { acceptsNull, mayRunLong: repeatsMuch },
    ),
    plain("slice(array, int, int) -> same or error", slice),
    plain(
      "flatten(array) -> array",
      (lists: readonly (List | null)[]) => (lists.includes(null) ? null : lists.flat()),
      { returns: flattenedType },
    ),
    plain(
      "array_join(array, string!, string!?) -> string",
      (items: List, separator: string, forNull: string | null = null) =>
        items
          .map((item) => item ?? forNull)
          .filter((item) => item !== null)
          .join(separator),
      {
        adjust([items, ...rest], context) {
          if (isNested(elementType(items))) mismatch(`The elements of ${sqlName(items.type)} cannot be joined.`);
          return [castTo(items, arrayOf(STRING), context), ...rest];
        },
        shortcut: (code, [items, separator, forNull]) =>
          forNull
            ? undefined
            : { when: "true", result: () => ({ ...emitJoin(code, [separator, items]), isNull: NEVER }) },
      },
    ),
    plain(
      "arrays_zip(array...) -> array",
      (...lists: List[]) =>
        Array.from({ length: Math.max(0, ...lists.map((items) => items.length)) }, (_, index) =>
          lists.map((items) => items[index] ?? null),
        ),
      { returns: (args) => arrayOf(structOf(Object.fromEntries(args.map(elementType).entries()))) },
    ),
  ];
}

/** The functions that compare collated strings two at a time, and so need no keys. Each finds the collation in its first argument. */

import { unsupported } from "../../../base/errors.js";
import { type DataType, STRING, typeName } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { compareValues } from "../../../data/values/compare-values.js";
import { type Implementation, prepared } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import type { List } from "../scalar/access.js";
import { type Compare, extremeOf } from "../scalar/arrays.js";
import { keyOfValue, withoutPadding } from "./keys.js";
import { collatorOf, followsLanguage } from "./languages.js";

/** Compares the strings of a type, which may be an array of them. NULL comes first. */
function comparerOf(type: DataType): Compare {
  if (type.kind === "array") return comparerOf(type.element);
  const collation = type.kind === "string" ? type.collation : undefined;
  if (!collation || !followsLanguage(collation))
    return (left, right) => compareValues(STRING, keyOfValue(type, left), keyOfValue(type, right));
  const { compare } = collatorOf(collation);
  return (left, right) =>
    left === null || right === null
      ? compareValues(STRING, left, right)
      : compare(withoutPadding(collation, left as string), withoutPadding(collation, right as string));
}

/** The first of each set of equal items, in their order, if `keeps` accepts whether `others` has one like it. */
function firsts(compare: Compare, items: List, others: List = [], keeps = (_isShared: boolean) => true): List {
  const all = [...items, ...others];
  // The sort is stable, so a run of equal strings starts with the earliest of `items` and ends with any of `others`.
  const order = [...all.keys()].sort((left, right) => compare(all[left], all[right]));
  const kept = new Set<number>();
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && compare(all[order[start]], all[order[end]]) === 0) end++;
    if (keeps(order[end - 1] >= items.length)) kept.add(order[start]);
  }
  return items.filter((_, index) => kept.has(index));
}

function comparing(signature: string, prepare: (compare: Compare) => Implementation): ScalarFunction {
  return prepared(`_collated_${signature}`, ({ args }) => prepare(comparerOf(args[0].type)), {
    adjust(args) {
      // Node and Spark disagree here, on letters such as ß.
      const name = typeName(args[0].type);
      if (name.includes("_AI") && !name.includes("_CI")) throw unsupported(`Comparing ${name}, unlike _CI_AI,`);
      return args;
    },
  });
}

export function comparingFunctions(): ScalarFunction[] {
  return [
    comparing("compare(any, any) -> int", (compare) => compare),
    comparing("array_sort(T[]) -> T[]", (compare) => (items: List) => [
      ...items.filter((item) => item !== null).sort(compare),
      ...items.filter((item) => item === null),
    ]),
    comparing("array_min(T[]) -> T", (compare) => extremeOf(compare, -1)),
    comparing("array_max(T[]) -> T", (compare) => extremeOf(compare, 1)),
    comparing("array_distinct(T[]) -> T[]", (compare) => (items: List) => firsts(compare, items)),
    comparing(
      "array_union(T[], T[]) -> T[]",
      (compare) => (left: List, right: List) => firsts(compare, [...left, ...right]),
    ),
    comparing(
      "array_intersect(T[], T[]) -> T[]",
      (compare) => (left: List, right: List) => firsts(compare, left, right, (isShared) => isShared),
    ),
    comparing(
      "array_except(T[], T[]) -> T[]",
      (compare) => (left: List, right: List) => firsts(compare, left, right, (isShared) => !isShared),
    ),
    comparing(
      "array_remove(T[], T) -> T[]",
      (compare) => (items: List, unwanted: Value) => items.filter((item) => compare(item, unwanted) !== 0),
    ),
    comparing(
      "sort_array(T[], const boolean!?) -> T[]",
      (compare) =>
        (items: List, ascending = true) =>
          items.toSorted(ascending ? compare : (left, right) => compare(right, left)),
    ),
  ];
}

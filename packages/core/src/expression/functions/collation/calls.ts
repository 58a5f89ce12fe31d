/** Resolves the calls that have a collated argument. Most functions only pass the collation on to their result. */

import { unsupported } from "../../../base/errors.js";
import { type Expr, literalExpr } from "../../../base/plan/expression.js";
import { type DataType, INT, STRING, sameType, typeName } from "../../../base/types/data-type.js";
import { containsKind, innerTypes, isCollated } from "../../../base/types/type-classes.js";
import { fail, mismatch } from "../../../base/value-errors.js";
import { castTo } from "../casts/cast.js";
import type { FunctionContext, ResolvedAggregate, ScalarFunction } from "../definition.js";
import { collationKey, withStrings } from "./keys.js";
import { followsLanguage } from "./languages.js";

const namesIn = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Each argument of these keeps its own collation. */
const UNRELATED = namesIn(
  "collate collation typeof struct named_struct map map_from_arrays arrays_zip get_field hash xxhash64",
);
/** These give the right answer for the keys of their arguments. */
const ON_KEYS =
  namesIn(`= != <=> < <= > >= in contains startswith endswith instr locate position find_in_set array_contains
  array_position arrays_overlap`);
/** These count characters, and the key of the Turkish İ has two. */
const POSITIONS = namesIn("instr locate position");
/** The strings that these make have the collation of their arguments. Those of other functions have none. */
const KEEPING =
  namesIn(`concat concat_ws substring left right upper lower initcap lpad rpad trim ltrim rtrim btrim repeat reverse
  overlay elt hex mask format_string array_join split regexp_extract regexp_extract_all regexp_replace regexp_substr
  make_valid_utf8 validate_utf8 try_validate_utf8 sentences conv _json_member`);
/** The second argument of these is a regular expression. */
const REGEXPS = namesIn(
  "rlike split regexp_count regexp_extract regexp_extract_all regexp_instr regexp_replace regexp_substr",
);
/** These have versions in `searching.ts`. The trimming functions need those only with a second argument. */
const SEARCHING = namesIn("replace translate split_part substring_index trim ltrim rtrim");

/** These have versions in `comparing.ts`, for arrays of strings. */
const ON_ARRAYS = namesIn(
  "array_min array_max array_distinct array_union array_intersect array_except array_remove sort_array array_sort",
);
const COMPARISONS = namesIn("= != <=> < <= > >= in");
/** These languages have their own capital letters. */
const OWN_CASES = /^(az|el|hy|lt|tr)(_|$)/;

/** The string type of a string, or of an array of strings. */
function stringOf(type: DataType): DataType | undefined {
  return type.kind === "array" ? stringOf(type.element) : type.kind === "string" ? type : undefined;
}

/** COLLATE is stronger than a column's collation, and that is stronger than a literal's. */
function strengthOf(expr: Expr): number {
  if (!stringOf(expr.type) || expr.kind === "literal") return 0;
  if (expr.kind !== "call") return 1;
  if (expr.name === "collate") return 2;
  const isPart = expr.args.some(({ type }) => type.kind === "struct" || type.kind === "map");
  return expr.args.reduce((strength, arg) => Math.max(strength, strengthOf(arg)), Number(isPart));
}

/** The string type to which all the strings among the arguments are brought, if there are any. */
function winningType(args: readonly Expr[]): DataType | undefined {
  const strings = args.filter((arg) => arg.kind !== "lambda" && stringOf(arg.type));
  const strength = strings.reduce((most, arg) => Math.max(most, strengthOf(arg)), 0);
  const types = strings
    .filter((arg) => strengthOf(arg) === strength && (strength > 0 || isCollated(arg.type)))
    .map((arg) => stringOf(arg.type) as DataType);
  const rival = types.find((type) => !sameType(type, types[0]));
  if (!rival) return types[0];
  const problem = `${typeName(types[0])} and ${typeName(rival)} have different collations. Choose one with COLLATE.`;
  return fail(strength === 2 ? "COLLATION_MISMATCH" : "INDETERMINATE_COLLATION_IN_EXPRESSION", problem);
}

function bringTo(string: DataType | undefined, expr: Expr, context: FunctionContext): Expr {
  return string && expr.kind !== "lambda" && stringOf(expr.type)
    ? castTo(expr, withStrings(expr.type, string), context)
    : expr;
}

function collationsIn(type: DataType): string {
  return type.kind === "string" ? typeName(type) : innerTypes(type).map(collationsIn).join();
}

/** Keys can be compared only if they were made in the same way, and the fields of structs are not brought to one collation. */
function requireLikeStructs(values: Expr[]): Expr[] {
  const kinds = new Set(
    values.filter(({ type }) => containsKind(type, "struct")).map(({ type }) => collationsIn(type)),
  );
  if (kinds.size > 1) throw unsupported("Comparing structs whose fields have different collations");
  return values;
}

/** Brings the strings among the values to one collation. */
export function inOneCollation(values: readonly Expr[], context: FunctionContext): Expr[] {
  const string = winningType(values);
  return requireLikeStructs(values.map((value) => bringTo(string, value, context)));
}

type Resolve = (args: readonly Expr[]) => Expr;
type Build = (name: string, ...args: Expr[]) => Expr;

/** A comparison of the first value with the others, which is made on the signs that their collation gives. */
function bySigns(name: string, [value, ...others]: readonly Expr[], build: Build): Expr {
  const zero = literalExpr(0, INT);
  const signs = others.map((other) => build("_collated_compare", other, value));
  if (name !== "<=>") return build(name, zero, ...signs);
  const areNull = build("and", build("isnull", value), build("isnull", others[0]));
  return build("coalesce", build("=", zero, signs[0]), areNull);
}

/** Refuses what would need more of a language's rules than their comparison. */
function checkForLanguage(name: string, argumentCount: number, collation: string): void {
  const searches = (SEARCHING.has(name) || name === "btrim") && argumentCount > 1;
  if (searches || name === "initcap" || (["upper", "lower"].includes(name) && OWN_CASES.test(collation)))
    throw unsupported(`\`${name}\` with the collation ${collation}`);
}

export function resolveCollated(
  definition: ScalarFunction,
  given: readonly Expr[],
  resolve: Resolve,
  build: Build,
  context: FunctionContext,
): Expr {
  const { name } = definition;
  const string = UNRELATED.has(name) || given.some(({ kind }) => kind === "lambda") ? undefined : winningType(given);
  const args = given.map((arg) => bringTo(string, arg, context));
  if (name === "hash" || name === "xxhash64")
    return resolve(args.map((arg) => castTo(arg, withStrings(arg.type, STRING), context)));
  if (name.startsWith("_collated_")) return resolve(args);
  const collation = (string?.kind === "string" && string.collation) || undefined;
  const isOfLanguage = followsLanguage(collation);
  if (name === "nullif" && args.length === 2)
    return build("case", build("=", ...args), literalExpr(null, given[0].type), given[0]);
  if (name === "_between") throw unsupported("BETWEEN on a collated string that changes with each evaluation");
  const isText = ({ kind }: DataType) => kind === "string" || kind === "void";
  if (isOfLanguage && COMPARISONS.has(name) && args.every(({ type }) => isText(type)))
    return bySigns(
      name,
      args.map((arg) => castTo(arg, string as DataType, context)),
      build,
    );
  if (collation && ON_ARRAYS.has(name) && args.every(({ type }) => type.kind !== "array" || isText(type.element)))
    return build(`_collated_${name}`, ...args);
  if (ON_KEYS.has(name)) {
    const keys = requireLikeStructs(args).map(collationKey);
    const folded = (key: Expr) => build("replace", key, literalExpr("i\u0307", STRING), literalExpr("İ", STRING));
    const isCounted = POSITIONS.has(name) && typeName(string ?? STRING).includes("LCASE");
    return resolve(keys.map((key) => (isCounted && key.type.kind === "string" ? folded(key) : key)));
  }
  if (
    args[0].type.kind === "map" &&
    args[1]?.type.kind === "string" &&
    isCollated(args[1].type) &&
    !UNRELATED.has(name)
  ) {
    mismatch("The keys of a map have no collation, so a collated string cannot be looked up in one.");
  }
  if (!string || !collation) return resolve(args);
  if (isOfLanguage) checkForLanguage(name, args.length, collation);
  if (name === "str_to_map") throw unsupported(`\`${name}\` on ${typeName(string)}`);
  if (name === "greatest" || name === "least") {
    // Structs compare by their first fields, which are the keys.
    const ranked = args.map((arg) => build("case", build("isnotnull", arg), keyed(arg, build, context)));
    return bringTo(string, build("get_field", resolve(ranked), literalExpr(1, INT)), context);
  }
  if ((isOfLanguage || collation.endsWith("RTRIM")) && (REGEXPS.has(name) || name.endsWith("like"))) {
    mismatch(`\`${name}\` does not take ${typeName(string)}.`);
  }
  if (name === "btrim" && args.length === 2) return build("trim", args[1], args[0]);
  const plain = args.map((arg) => bringTo(STRING, arg, context));
  if (SEARCHING.has(name) && args.length > 1) {
    return bringTo(string, build(`_collated_${name}`, literalExpr(collation, STRING), ...plain), context);
  }
  if (typeName(string).includes("LCASE")) {
    if (name === "like") return build("ilike", ...plain);
    if (REGEXPS.has(name) && args.length > 1) plain[1] = build("concat", literalExpr("(?iu)", STRING), plain[1]);
  }
  const result = resolve(REGEXPS.has(name) ? plain : args);
  return KEEPING.has(name) ? bringTo(string, result, context) : result;
}

function keyed(value: Expr, build: Build, context: FunctionContext): Expr {
  return build("struct", collationKey(value), castTo(value, withStrings(value.type, STRING), context));
}

/** These aggregates would tell strings apart by their bytes. */
const COMPARING_AGGREGATES = namesIn(
  `mode approx_top_k approx_top_k_accumulate hll_sketch_agg theta_sketch_agg count_min_sketch`,
);

export function resolveCollatedAggregate(
  name: string,
  args: readonly Expr[],
  resolve: (name: string, args: readonly Expr[]) => ResolvedAggregate,
): ResolvedAggregate {
  if (name === "collect_set") mismatch(`\`collect_set\` does not take ${typeName(args[0].type)}.`);
  if (COMPARING_AGGREGATES.has(name)) throw unsupported(`\`${name}\` on ${typeName(args[0].type)}`);
  if ((name === "min" || name === "max") && args.length === 1)
    return resolve(`${name}_by`, [args[0], collationKey(args[0])]);
  const compared = name === "approx_count_distinct" ? 0 : name === "min_by" || name === "max_by" ? 1 : -1;
  return resolve(
    name,
    args.map((arg, index) => (index === compared ? collationKey(arg) : arg)),
  );
}

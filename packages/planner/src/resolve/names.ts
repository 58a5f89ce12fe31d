import {
  BIGINT,
  type DataType,
  type Expr,
  INT,
  literalExpr,
  type Span,
  SpillwayError,
  STRING,
  suggestNearest,
  typeName,
} from "@spillway/core/plan";
import type * as ast from "../syntax/trees.js";
import type { Clause } from "./clause.js";
import { type Column, nameKey, quoteName, sameName } from "./scope.js";
import { apply } from "./typing.js";

/** Functions that may be written without parentheses. */
const BARE_FUNCTIONS = new Set([
  "current_date",
  "current_time",
  "current_timestamp",
  "current_user",
  "user",
  "session_user",
]);

export interface Match {
  readonly column: Column;
  readonly fields: ast.Name;
}

/** Looks among the clause's own names, not those of an enclosing query. */
export function findLocal({ name, span }: ast.ColumnReference, clause: Clause): Match | undefined {
  const { modes } = clause.environment.context;
  const variable = clause.variables?.get(nameKey(name[0], modes));
  if (variable) return { column: { name: name[0], qualifier: [], value: variable }, fields: name.slice(1) };
  for (const scope of clause.scopes) {
    const match = scope.find(name, span, modes);
    if (match) return match;
  }
  return undefined;
}

export function findColumn(reference: ast.ColumnReference, clause: Clause): Match | undefined {
  const { outer, parameters, context } = clause.environment;
  return (
    findLocal(reference, clause) ??
    (outer && findLocal(reference, outer)) ??
    parameters?.find(reference.name, reference.span, context.modes)
  );
}

/** Reads as much of the name as possible as a variable's; the parts after it are fields. */
export function findSessionVariable({ name }: ast.ColumnReference, { environment }: Clause) {
  for (let length = name.length; length > 0; length--) {
    const value = environment.context.sessionVariable?.(name.slice(0, length));
    if (value) return { value, fields: name.slice(length) };
  }
  return undefined;
}

export function isBareFunction({ name }: ast.ColumnReference): boolean {
  return name.length === 1 && BARE_FUNCTIONS.has(name[0].toLowerCase());
}

export function bindColumn(reference: ast.ColumnReference, clause: Clause): Expr {
  const match = findColumn(reference, clause);
  if (match) return match.fields.reduce((value, field) => bindField(value, field, clause), match.column.value);
  const word = reference.name.join(".").toLowerCase();
  if (isBareFunction(reference)) return apply(word, [], clause);
  if (word === "grouping__id" && clause.aggregateScopes) {
    return clause.deferred.define(clause.deferred.attributes.create(word, BIGINT), { kind: "grouping_id", args: [] });
  }
  const variable = findSessionVariable(reference, clause);
  if (variable) return variable.fields.reduce<Expr>((value, field) => bindField(value, field, clause), variable.value);
  const scopes = [...clause.scopes, ...(clause.environment.outer?.scopes ?? [])];
  throw unresolvedColumn(
    reference.name,
    scopes.flatMap((scope) => scope.columns),
    reference.span,
  );
}

export function bindField(value: Expr, field: string, clause: Clause): Expr {
  if (value.type.kind === "map") return apply("subscript", [value, literalExpr(field, STRING)], clause);
  const names = fieldNames(value.type);
  const name = quoteName([field]);
  if (!names)
    throw new SpillwayError(
      "INVALID_EXTRACT_BASE_FIELD_TYPE",
      `Cannot read the field ${name} of ${typeName(value.type)}.`,
    );
  const isField = (candidate: string) => sameName(candidate, field, clause.environment.context.modes);
  const position = names.findIndex(isField);
  if (position < 0)
    throw new SpillwayError("FIELD_NOT_FOUND", `There is no field named ${name}.${suggestNearest(field, names)}`);
  if (position !== names.findLastIndex(isField)) {
    throw new SpillwayError("AMBIGUOUS_REFERENCE_TO_FIELDS", `More than one field is named ${name}.`);
  }
  return fieldAt(value, position, clause);
}

/**
 * Where a name is both an input column and an alias, and the first choice lacks the field or element that is read from
 * it, Spark takes the other.
 */
export function orOtherMeaning<Result>(first: () => Result, other: () => Result): Result {
  try {
    return first();
  } catch (error) {
    const lacksPart =
      error instanceof SpillwayError && ["INVALID_EXTRACT_BASE_FIELD_TYPE", "FIELD_NOT_FOUND"].includes(error.code);
    if (!lacksPart) throw error;
    try {
      return other();
    } catch (second) {
      throw second instanceof SpillwayError ? error : second;
    }
  }
}

export function fieldAt(value: Expr, position: number, clause: Clause): Expr {
  return apply("get_field", [value, literalExpr(position, INT)], clause);
}

/** Of a struct, or of the structs in an array. */
export function fieldNames(type: DataType): string[] | undefined {
  const struct = type.kind === "array" ? type.element : type;
  return struct.kind === "struct" ? struct.fields.map(({ name }) => name) : undefined;
}

export function unresolvedColumn(name: ast.Name, known: readonly Column[], span?: Span): SpillwayError {
  const candidates = known.map((column) =>
    [...(name.length > 1 ? column.qualifier.slice(-1) : []), column.name].join("."),
  );
  const message = `There is no column named ${quoteName(name)}.${suggestNearest(name.join("."), candidates)}`;
  return new SpillwayError("UNRESOLVED_COLUMN", message, { span });
}

import { SpillwayError } from "@spillway/core/plan";
import type * as ast from "../syntax/trees.js";
import { bind, bindRow } from "./bind.js";
import { at, clauseOver, type Environment, NO_INPUT } from "./clause.js";
import { type Relation, unqualified } from "./scope.js";
import { cast, constantOf, unpromotedType } from "./typing.js";

const ERROR_CODE = "INVALID_INLINE_TABLE";

export function resolveInlineTable(node: ast.InlineTable, environment: Environment): Relation {
  const clause = clauseOver(NO_INPUT, "VALUES", environment);
  const rows = node.rows.map((row) =>
    row.kind === "row" ? bindRow(row, clause).map(({ value }) => value) : [bind(row, clause)],
  );
  const width = rows[0].length;
  const uneven = rows.findIndex((row) => row.length !== width);
  if (uneven >= 0) {
    const message = `The first row of VALUES has ${width} columns, but this one has ${rows[uneven].length}.`;
    throw new SpillwayError(ERROR_CODE, message, { span: node.rows[uneven].span });
  }
  const attributes = rows[0].map((_, index) => {
    const types = rows.map((row) => row[index].type);
    if (new Set(types.flatMap((type) => (type.kind === "string" ? [type.collation] : []))).size > 1)
      throw new SpillwayError(ERROR_CODE, `The strings in column ${index + 1} have different collations.`);
    const type = unpromotedType(types, ERROR_CODE, `The values in column ${index + 1}`, clause);
    return environment.attributes.create(`col${index + 1}`, type);
  });
  const values = rows.map((row, position) =>
    at(node.rows[position].span, () =>
      row.map((expr, index) => constantOf(cast(expr, attributes[index].type, clause), "A value in VALUES", ERROR_CODE)),
    ),
  );
  return {
    plan: { kind: "values", attributes, rows: values },
    columns: attributes.map((attribute) => unqualified(attribute.name, attribute)),
  };
}

/** A view keeps the columns that it was made with, also after the tables below it have changed. */
import { canStoreAssign, type DataType, explicitCast, SpillwayError, sameType, typeName } from "@spillway/core/plan";
import { assign, extend } from "../decorrelate/builders.js";
import type { Assignment } from "../logical/plan.js";
import type { CatalogView } from "./catalog.js";
import type { Environment } from "./clause.js";
import { quoteName, type Relation, renameColumns, sameName } from "./scope.js";

/** `relation` is the view's query as it resolves today. */
export function withViewColumns(relation: Relation, view: CatalogView, environment: Environment): Relation {
  const picked = view.selected ? pickColumns(relation, view.selected) : relation;
  return renameColumns(view.types ? castColumns(picked, view.types, view, environment) : picked, view.columns);
}

/** A repeated name takes the columns of that name in turn. */
function pickColumns(relation: Relation, names: readonly string[]): Relation {
  const left = [...relation.columns];
  const columns = names.flatMap((name) => {
    const exact = left.findIndex((column) => column.name === name);
    const position = exact >= 0 ? exact : left.findIndex((column) => sameName(column.name, name));
    if (position >= 0) return left.splice(position, 1);
    throw new SpillwayError(
      "INCOMPATIBLE_VIEW_SCHEMA_CHANGE",
      `Its query no longer gives the column ${quoteName([name])}.`,
    );
  });
  return { ...relation, columns };
}

/** As in Spark, these casts follow ANSI rules whatever the settings are, so a bad value is an error and never a null. */
function castColumns(
  relation: Relation,
  types: readonly DataType[],
  { schemaMode }: CatalogView,
  { attributes, context }: Environment,
): Relation {
  const ansi = { ...context, modes: { ...context.modes, ansi: true } };
  const casts: Assignment[] = [];
  const columns = relation.columns.map((column, position) => {
    const [from, to] = [column.value.type, types[position]];
    if (sameType(from, to)) return column;
    if (schemaMode === "BINDING" && !canStoreAssign(from, to, "STRICT")) {
      const message = `The column ${quoteName([column.name])} was ${typeName(to)} and is now ${typeName(from)}. Create the view again.`;
      throw new SpillwayError("CANNOT_UP_CAST_DATATYPE", message);
    }
    const cast = assign(attributes, column.name, explicitCast(column.value, to, ansi, false));
    casts.push(cast);
    return { ...column, value: cast.attribute };
  });
  return { ...relation, plan: extend(relation.plan, casts), columns };
}

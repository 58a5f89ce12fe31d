import { AttributeSource, type ResolvedQuery } from "../logical/attributes.js";
import type * as ast from "../syntax/ast.js";
import type { ResolveContext } from "./catalog.js";
import { neverNull } from "./nullability.js";
import { resolveRelationOf } from "./query.js";

export type * from "./catalog.js";
export { tableReferences } from "./table-references.js";

/** Resolves names and types, and turns subqueries into joins. */
export function resolveQuery(query: ast.Query, context: ResolveContext): ResolvedQuery {
  const attributes = new AttributeSource();
  const notNull = new Set<number>();
  const { plan, columns } = resolveRelationOf(query, {
    context,
    attributes,
    notNull,
    openViews: [],
    usedViews: new Set(),
  });
  const certain = neverNull(plan, notNull);
  return {
    plan,
    columns: columns.map(({ name, value }) => ({ name, attribute: value, nullable: !certain.has(value.id) })),
    attributes,
  };
}

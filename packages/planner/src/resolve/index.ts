import { unsupported } from "@spillway/core";
import type { ResolvedQuery } from "../logical/attributes.js";
import type * as ast from "../syntax/ast.js";
import type { ResolveContext } from "./catalog.js";

export type * from "./catalog.js";
export { tableReferences } from "./table-references.js";

/** Resolves names and types, and turns subqueries into joins. */
export function resolveQuery(query: ast.Query, _context: ResolveContext): ResolvedQuery {
  throw unsupported("Name resolution", query.span);
}

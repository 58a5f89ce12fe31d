/** The session's side of functions that CREATE FUNCTION makes: where they are kept, and which one a call means. */
import { DEFAULT_MODES, type Functions, SpillwayError } from "@spillway/core/plan";
import { type ast, type CatalogFunction, type FunctionReference, parseSqlBody, quoteName } from "@spillway/planner";
import { CATALOG_NAME, checkStoredName, type StoredName } from "../catalog/names.js";
import type { QueryOrigin, SessionCatalog } from "../catalog/session-catalog.js";
import { builtInFunctionNames, type CreatedFunction, fullName, type SessionFunctions } from "./session-functions.js";

/** Temporary functions are the session's, and those of a database are in the catalog's warehouse. */
interface Stores {
  readonly functions: SessionFunctions;
  readonly catalog: SessionCatalog;
}

export interface FunctionScope {
  /** The function that the statement defines. It hides the one that it would replace. */
  readonly draft?: CreatedFunction;
  /** The SQL will be stored, so it cannot call what ends with the session. */
  readonly isStored: boolean;
}

export function readStoredFunction(name: StoredName, catalog: SessionCatalog): CreatedFunction | undefined {
  const stored = catalog.warehouse.function(name);
  if (!stored) return undefined;
  const modes = { ...DEFAULT_MODES, ...stored.modes };
  if (stored.className !== undefined) return { ...name, body: { kind: "java", className: stored.className }, modes };
  const body = parseSqlBody(stored.text, modes);
  pin(body, stored, catalog);
  const typed = body.returns === "value" ? { ...body, type: stored.resultType } : body;
  return { ...name, body: typed, modes };
}

/** @param checkReplaces Runs at the commit if the name is taken by then, and may refuse it. */
export function putCreatedFunction(
  created: CreatedFunction,
  { functions, catalog }: Stores,
  checkReplaces: () => void,
): void {
  const { database, name, body, modes } = created;
  const origin = { database: catalog.currentDatabase };
  if (database === undefined) {
    if (body.kind === "sql") pin(body, origin, catalog);
    functions.put(created);
    return;
  }
  checkStoredName(name);
  const definition =
    body.kind === "java"
      ? { text: "", className: body.className }
      : { text: body.text, resultType: body.returns === "value" ? body.type : undefined };
  catalog.warehouse.putFunction({ database, name }, (old) => {
    if (old) checkReplaces();
    return { kind: "function", ...definition, ...origin, directory: process.cwd(), modes };
  });
}

function pin({ parameters, result }: ast.SqlBody, origin: QueryOrigin, catalog: SessionCatalog): void {
  for (const part of [result, ...parameters.flatMap((parameter) => parameter.default ?? [])]) catalog.pin(part, origin);
}

/**
 * The created function that a name means, of any kind. A bare name is looked for among the temporary functions, then the
 * registered and built-in ones, and then in the database. What is stored sees no temporary function.
 */
export function findCreatedFunction(
  written: string,
  { functions, catalog }: Stores,
  origin: QueryOrigin = { database: catalog.currentDatabase },
): CreatedFunction | undefined {
  const held = functions.find({ name: written });
  if (held && origin.directory === undefined) return held;
  if (builtInFunctionNames().has(written) || functions.registeredNames().includes(written)) return undefined;
  const [name, database = origin.database, ...rest] = written.split(".").reverse();
  return rest.every((part) => part === CATALOG_NAME) ? readStoredFunction({ database, name }, catalog) : undefined;
}

/**
 * `find` is the planner's `Catalog.function` for one query. All of its calls of one function get the same definition.
 * Once it has seen the query's calls, `withStoredClasses` gives a registry that has the stored Java functions among them.
 */
export function sqlFunctionFinder(stores: Stores, { draft, isStored }: FunctionScope) {
  const byCall = new Map<FunctionReference, CatalogFunction | undefined>();
  const byName = new Map<string, CatalogFunction>();
  const classes = new Map<string, CreatedFunction>();

  function find(call: FunctionReference): CatalogFunction | undefined {
    const found = findCreatedFunction(call.name, stores, stores.catalog.originOf(call));
    const created = draft && fullName(draft) === (found ? fullName(found) : call.name) ? draft : found;
    if (created?.body.kind === "java" && created.database !== undefined) classes.set(call.name, created);
    if (created?.body.kind !== "sql") return undefined;
    const { database, body, modes } = created;
    const name = database === undefined ? [created.name] : [CATALOG_NAME, database, created.name];
    if (isStored && database === undefined) {
      const message = `What is stored cannot call the temporary function ${quoteName(name)}.`;
      throw new SpillwayError("INVALID_TEMP_OBJ_REFERENCE", message, { span: call.span });
    }
    const definition = byName.get(fullName(created)) ?? { name, body, modes, isDraft: created === draft };
    byName.set(fullName(created), definition);
    return definition;
  }

  return {
    find: (call: FunctionReference) => {
      if (!byCall.has(call)) byCall.set(call, find(call));
      return byCall.get(call);
    },
    withStoredClasses: (registry: Functions) => (classes.size > 0 ? stores.functions.registryWith(classes) : registry),
  };
}

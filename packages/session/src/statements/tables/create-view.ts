import { type Field, SpillwayError } from "@spillway/core/plan";
import { type ast, type CatalogView, quoteName, tableReferences } from "@spillway/planner";
import type { CatalogEntry, SessionCatalog } from "../../catalog/session-catalog.js";
import type { StatementContext } from "../../local/statement-context.js";
import { checkDistinctNames } from "./columns.js";
import { claimName } from "./creation.js";
import { checkProperties } from "./properties.js";

export async function createView(statement: ast.CreateView, context: StatementContext): Promise<void> {
  const { name, query, temporary, comment, span } = statement;
  const { catalog } = context.state;
  const replaced = claimName(statement, catalog);
  if (replaced === "skip") return;
  if (replaced) checkNotRecursive(statement, replaced, catalog);
  if (!temporary) checkReadsNoTemporary(query, catalog);
  const { schema } = await (temporary ? context.withoutParameters() : context.withoutSessionValues()).bind(query);
  const columns = statement.columns?.map((column) => column.name);
  if (columns && columns.length !== schema.length) {
    const message = `The view names ${columns.length} columns, but its query gives ${schema.length}.`;
    throw new SpillwayError("CREATE_VIEW_COLUMN_ARITY_MISMATCH", message, { span });
  }
  const names = schema.map((column) => column.name);
  const schemaMode = statement.schemaMode ?? (temporary ? "BINDING" : "COMPENSATION");
  const kept = keptSchema({ query, columns, schemaMode }, schema, catalog);
  const columnComments = statement.columns?.map((column) => column.comment ?? null);
  const { modes, timeZone } = context.functionContext;
  const database = catalog.currentDatabase;
  if (temporary) {
    catalog.pin(query, { database, casing: modes });
    const view = { query, ...kept, columns, modes, timeZone };
    catalog.putTemporary({ kind: "view", name: name[0], view, columnComments }, statement.global);
    return;
  }
  checkDistinctNames(columns ?? names, modes);
  const origin = { database, directory: process.cwd(), modes, timeZone };
  const details = { ...kept, columns, columnComments, comment, properties: checkProperties(statement.properties) };
  catalog.warehouse.create(
    catalog.storedName(name),
    { kind: "view", text: statement.queryText, ...origin, ...details },
    replaced?.stored,
  );
}

/**
 * What a view remembers of `schema`, which its query gives now. The types of a quoted path or a temporary table may
 * only be inferred, and a cast back to them could cut off the fractions of later rows. So a view over one keeps no types.
 */
export function keptSchema(
  { query, columns, schemaMode }: CatalogView,
  schema: readonly Pick<Field, "name" | "type">[],
  catalog: SessionCatalog,
): Pick<CatalogView, "selected" | "types" | "schemaMode"> {
  const keepsTypes =
    (schemaMode === "BINDING" || schemaMode === "COMPENSATION") &&
    tableReferences(query, catalog, catalog.casing()).every(
      (reference) => reference.kind === "table" && catalog.find(reference.name)?.stored,
    );
  return {
    schemaMode,
    selected: schemaMode === "EVOLUTION" && !columns ? undefined : schema.map(({ name }) => name),
    types: keepsTypes ? schema.map(({ type }) => type) : undefined,
  };
}

function checkNotRecursive({ name, query }: ast.CreateView, replaced: CatalogEntry, catalog: SessionCatalog): void {
  tableReferences(
    query,
    {
      view(other) {
        const entry = catalog.find(other);
        if ((entry?.stored ?? entry) !== (replaced.stored ?? replaced)) return catalog.view(other);
        throw new SpillwayError("RECURSIVE_VIEW", `The view ${quoteName(name)} would read itself.`);
      },
    },
    catalog.casing(),
  );
}

function checkReadsNoTemporary(query: ast.Query, catalog: SessionCatalog): void {
  for (const reference of tableReferences(query, {}, catalog.casing())) {
    if (reference.kind === "table" && catalog.findTemporary(reference.name)) {
      const message = `A stored view cannot read the temporary ${quoteName(reference.name)}. Use CREATE TEMPORARY VIEW.`;
      throw new SpillwayError("INVALID_TEMP_OBJ_REFERENCE", message, { span: reference.span });
    }
  }
}

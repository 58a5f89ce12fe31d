import { SpillwayError, unsupported } from "@spillway/core";
import { type ast, tableReferences } from "@spillway/planner";
import type { Rows } from "../backend.js";
import type { SessionCatalog } from "../local/catalog.js";
import { StatementContext } from "../local/statement-context.js";
import { noRows } from "../results/rows.js";

export async function createView(statement: ast.CreateView, context: StatementContext): Promise<Rows> {
  const { name, query, columns, span } = statement;
  const { state, sql, options } = context;
  if (!statement.temporary || statement.global) throw unsupported("A view that is not TEMPORARY", span);
  if (name.length > 1) {
    throw new SpillwayError("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "A temporary view's name has one part.", { span });
  }
  if (state.catalog.find(name)) {
    if (statement.ifNotExists) return noRows();
    if (!statement.orReplace) {
      const message = `The temporary view \`${name[0]}\` exists already. Use CREATE OR REPLACE.`;
      throw new SpillwayError("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS", message);
    }
    checkNotRecursive(statement, state.catalog);
  }
  // Later statements resolve the view again, so it cannot use this one's parameters.
  const { schema } = await new StatementContext(state, sql, { ...options, args: undefined }).bind(query);
  if (columns && columns.length !== schema.length) {
    const message = `The view names ${columns.length} columns, but its query gives ${schema.length}.`;
    throw new SpillwayError("CREATE_VIEW_COLUMN_ARITY_MISMATCH", message, { span });
  }
  state.catalog.putTemporary({ kind: "view", name: name[0], view: { query, columns } });
  return noRows();
}

function checkNotRecursive({ name, query }: ast.CreateView, catalog: SessionCatalog): void {
  const replaced = catalog.find(name);
  tableReferences(query, {
    view(other) {
      if (catalog.find(other) !== replaced) return catalog.view(other);
      throw new SpillwayError("RECURSIVE_VIEW", `The view \`${name.join(".")}\` would read itself.`);
    },
  });
}

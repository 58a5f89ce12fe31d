/** CREATE, DROP, SHOW and DESCRIBE of functions. */
import { functionSignature, type Span, SpillwayError, suggestNearest } from "@spillway/core/plan";
import { type ast, quoteName, tableReferences, trialQuery } from "@spillway/planner";
import type { Rows } from "../backend.js";
import { lastPart } from "../catalog/names.js";
import {
  builtInFunctionNames,
  type CreatedFunction,
  type FunctionName,
  fullName,
} from "../functions/session-functions.js";
import { findCreatedFunction, putCreatedFunction } from "../functions/sql-functions.js";
import type { StatementContext } from "../local/statement-context.js";
import { noRows, stringRows } from "../results/rows.js";
import { manageResources } from "./client-commands.js";
import { matches } from "./name-patterns.js";

export function executeFunctionStatement(
  statement: ast.FunctionStatement,
  context: StatementContext,
): Rows | Promise<Rows> {
  switch (statement.kind) {
    case "create-function":
      return createFunction(statement, context);
    case "drop-function":
      return dropFunction(statement, context);
    case "show-functions":
      return showFunctions(statement, context);
    case "describe-function":
      return describeFunction(statement, context);
    case "manage-resources":
      return manageResources(statement, context);
  }
}

function nameOf(written: ast.Name, temporary: boolean, { state }: StatementContext): FunctionName {
  return temporary ? { name: lastPart(written) } : state.catalog.storedName(written);
}

function isStored({ database, name }: FunctionName, { state }: StatementContext): boolean {
  return database !== undefined && state.catalog.warehouse.function({ database, name }) !== undefined;
}

/** Returns whether there was such a function. */
function dropStored({ database, name }: FunctionName, context: StatementContext): boolean {
  if (database === undefined || !isStored({ database, name }, context)) return false;
  context.state.catalog.warehouse.putFunction({ database, name }, () => undefined);
  return true;
}

async function createFunction(statement: ast.CreateFunction, context: StatementContext): Promise<Rows> {
  const { functions } = context.state;
  const { temporary, body, span } = statement;
  const name = nameOf(statement.name, temporary, context);
  // As in Hive, a Java class may take a built-in function's name. Many scripts are older than the built-in function.
  const hidesBuiltIn =
    temporary &&
    body.kind === "sql" &&
    builtInFunctionNames().has(name.name) &&
    !functions.registeredNames().includes(name.name);
  const checkReplaces = () => {
    if (statement.orReplace) return;
    const message = `The function ${quoteName(statement.name)} exists already. Use CREATE OR REPLACE.`;
    throw new SpillwayError("ROUTINE_ALREADY_EXISTS", message, { span });
  };
  if (functions.find(name) || isStored(name, context) || hidesBuiltIn) {
    if (statement.ifNotExists) return noRows();
    checkReplaces();
  }
  const created = { ...name, body, modes: context.functionContext.modes };
  const checked = body.kind === "sql" ? await checkedBody(created, body, span, context) : body;
  putCreatedFunction({ ...created, body: checked }, context.state, checkReplaces);
  return noRows();
}

/** A result type that is not declared is fixed here, and stays when a function that the body calls is replaced. */
async function checkedBody(created: CreatedFunction, body: ast.SqlBody, span: Span, context: StatementContext) {
  const isPermanent = created.database !== undefined;
  const query = trialQuery([fullName(created)], body, span);
  const { catalog } = context.state;
  for (const reference of isPermanent ? tableReferences(body.result, {}) : []) {
    if (reference.kind !== "table" || !catalog.findTemporary(reference.name)) continue;
    const message = `A stored function cannot read the temporary ${quoteName(reference.name)}.`;
    throw new SpillwayError("INVALID_TEMP_OBJ_REFERENCE", message, { span: reference.span });
  }
  const { schema } = await (isPermanent ? context.withoutSessionValues() : context.withoutParameters()).bind(
    query,
    created,
  );
  if (body.readsNoData && tableReferences(body.result, {}).length > 0) {
    const message = "A function that reads a table is READS SQL DATA, and not CONTAINS SQL.";
    throw new SpillwayError("INVALID_SQL_FUNCTION_DATA_ACCESS", message, { span });
  }
  return body.returns === "value" ? { ...body, type: schema[0].type } : body;
}

/** A function that the program registered stays, since scripts often drop a Java function just before they create it. */
function dropFunction({ name: written, temporary, ifExists, span }: ast.DropFunction, context: StatementContext): Rows {
  const { functions } = context.state;
  const name = nameOf(written, temporary, context);
  if (functions.drop(name) || dropStored(name, context) || ifExists || functions.registeredNames().includes(name.name))
    return noRows();
  const hint = functions.find({ name: name.name }) ? " Use DROP TEMPORARY FUNCTION." : "";
  const message = `There is no ${temporary ? "temporary" : "permanent"} function ${quoteName(written)} to drop.${hint}`;
  throw new SpillwayError(temporary ? "ROUTINE_NOT_FOUND" : "UNRESOLVED_ROUTINE", message, { span });
}

function showFunctions({ scope, namespace, pattern = "*" }: ast.ShowFunctions, { state }: StatementContext): Rows {
  const shown = namespace?.at(-1)?.toLowerCase() ?? state.currentDatabase;
  const own: FunctionName[] = [
    ...state.functions.registeredNames().map((name) => ({ name })),
    ...state.functions.allCreated(),
    ...state.catalog.warehouse.functionNames(shown).map((name) => ({ database: shown, name })),
  ];
  const builtIn = scope === "USER" ? [] : [...builtInFunctionNames()].map((name) => ({ name }));
  const listed = [...builtIn, ...(scope === "SYSTEM" ? [] : own)].filter(({ name }) => matches(name, pattern));
  return stringRows(
    ["function"],
    [...new Set(listed.map(fullName))].sort().map((name) => [name]),
  );
}

function describeFunction({ name: written, span }: ast.DescribeFunction, context: StatementContext): Rows {
  const registry = context.functionContext.functions;
  const text = written.join(".").toLowerCase();
  const created = findCreatedFunction(text, context.state);
  const key = registry.keyOf(text);
  const signature = functionSignature(key, registry) ?? registry.tables.get(key)?.signature;
  const names = [...builtInFunctionNames()];
  if (!created && key === text && signature === undefined && !names.includes(key)) {
    const message = `There is no function ${quoteName(written)}.${suggestNearest(text, names)}`;
    throw new SpillwayError("UNRESOLVED_ROUTINE", message, { span });
  }
  const body = created?.body;
  const lines = [
    `Function: ${created ? fullName(created) : text}`,
    ...(body?.kind === "java" ? [`Class: ${body.className}`] : []),
    ...(body?.kind === "sql"
      ? [`Usage: ${created?.name}${body.text}`]
      : signature || body
        ? [`Usage: ${signature ?? "N/A."}`]
        : []),
  ];
  return stringRows(
    ["function_desc"],
    lines.map((line) => [line]),
  );
}

import { SpillwayError, suggestNearest, type TableStatistics } from "@spillway/core/plan";
import { extend } from "../decorrelate/builders.js";
import { chargeCopy } from "../decorrelate/duplicate.js";
import type { Assignment } from "../logical/plan.js";
import type * as ast from "../syntax/trees.js";
import type { CatalogTable, CatalogView, SourceReference } from "./catalog.js";
import { charType, padTo } from "./char-padding.js";
import type { Environment } from "./clause.js";
import { resolveRelationOf } from "./clause.js";
import { quoteName, type Relation, sameName, unqualified } from "./scope.js";
import { withViewColumns } from "./view-columns.js";

const MAX_VIEW_DEPTH = 100;

/** Stands in for missing statistics: large enough that the table is not broadcast. */
const UNKNOWN_ROWS = 100_000_000;

/** A name means a common table expression, a view or a table, in that order. */
export function resolveSource(reference: SourceReference, environment: Environment): Relation {
  const { catalog, modes } = environment.context;
  const name = reference.kind === "table" ? reference.name : [reference.path];
  const known: string[] = [];
  if (reference.kind === "table") {
    for (let table = environment.commonTables; table && name.length === 1; table = table.enclosing) {
      if (sameName(table.name, name[0], modes)) return withoutHistory(reference, table).use(reference.span);
      known.push(table.name);
    }
    const view = catalog.view?.(name);
    if (view) return expandView(withoutHistory(reference, view), reference, environment);
  }
  const table = catalog.table(reference);
  if (table) return scan(table.isAsOf ? table : withoutHistory(reference, table), name.join("."), environment);
  const suggestion = suggestNearest(name.join("."), [...known, ...(catalog.names?.() ?? [])]);
  throw new SpillwayError(
    "TABLE_OR_VIEW_NOT_FOUND",
    `There is no table or view named ${quoteName(name)}.${suggestion}`,
  );
}

function withoutHistory<Source>(reference: SourceReference, source: Source): Source {
  if (!reference.asOf) return source;
  const name = reference.kind === "file" ? reference.path : quoteName(reference.name);
  const message = `${name} keeps no earlier versions, so it cannot be read AS OF one.`;
  throw new SpillwayError("UNSUPPORTED_FEATURE.TIME_TRAVEL", message);
}

function scan(table: CatalogTable, written: string, { attributes, context, notNull }: Environment): Relation {
  const columns = table.schema.map(({ name, type }, ordinal) => ({
    attribute: attributes.create(name, type),
    path: [ordinal],
  }));
  for (const [ordinal, { attribute }] of columns.entries())
    if (!table.schema[ordinal].nullable) notNull.add(attribute.id);
  const statistics: TableStatistics = table.statistics ?? { rows: UNKNOWN_ROWS, columns: table.schema.map(() => ({})) };
  const padded: Assignment[] = [];
  const visible = columns.map(({ attribute }, ordinal) => {
    const length = table.charLengths?.[ordinal];
    if (length === undefined) return unqualified(attribute.name, attribute);
    const item = {
      attribute: attributes.create(attribute.name, charType(length)),
      expr: padTo(attribute, length, context),
    };
    padded.push(item);
    return unqualified(attribute.name, item.attribute);
  });
  const { key, label = written, readsFields } = table;
  const hidden = (table.metadata ? [table.metadata] : []).map(({ name, type }) => ({
    attribute: attributes.create(name, type),
    path: [columns.length],
  }));
  const source = { table: key, label, statistics, readsFields, metadataOrdinal: table.metadata && columns.length };
  return {
    plan: extend({ kind: "scan", ...source, columns: [...columns, ...hidden] }, padded),
    columns: visible,
    metadata: hidden.map(({ attribute }) => unqualified(attribute.name, attribute)),
  };
}

function expandView(view: CatalogView, { name, span }: ast.TableReference, environment: Environment): Relation {
  const { query } = view;
  const { attributes, context, openViews, usedViews } = environment;
  if (openViews.includes(query)) {
    throw new SpillwayError("RECURSIVE_VIEW", `The view ${quoteName(name)} reads itself.`);
  }
  if (openViews.length >= MAX_VIEW_DEPTH) {
    throw new SpillwayError("VIEW_EXCEED_MAX_NESTED_DEPTH", `Views can be nested at most ${MAX_VIEW_DEPTH} deep.`);
  }
  try {
    const relation = resolveRelationOf(query, {
      ...environment,
      context: { ...context, modes: view.modes ?? context.modes, timeZone: view.timeZone ?? context.timeZone },
      commonTables: undefined,
      inheritedWindows: undefined,
      outer: undefined,
      parameters: undefined,
      openViews: [...openViews, query],
    });
    if (usedViews.has(query)) chargeCopy(relation.plan, attributes);
    usedViews.add(query);
    return withViewColumns(relation, view, environment);
  } catch (error) {
    // The error's own place is in the view's text, which is not the statement's.
    if (error instanceof SpillwayError) {
      error.span = span;
      if (openViews.length === 0) error.message = `In the view ${quoteName(name)}: ${error.message}`;
    }
    throw error;
  }
}

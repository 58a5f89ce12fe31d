import type { ColumnReference, Relation } from "./ast.js";
import { readPlainCall } from "./calls.js";
import { type Cursor, isIdentifier } from "./cursor.js";
import { atBareAlias, atClause, atTransform } from "./lookahead.js";
import { readColumn } from "./operands.js";
import { readAlias, readSelectItem } from "./select-items.js";

/** LATERAL VIEW, PIVOT or UNPIVOT, waiting for the part of the FROM clause that precedes it. */
export type Transform = (input: Relation) => Relation;

export function readTransform(cursor: Cursor): Transform | undefined {
  if (!atTransform(cursor)) return undefined;
  if (cursor.at("LATERAL")) return readLateralView(cursor);
  return cursor.at("PIVOT") ? readPivot(cursor) : readUnpivot(cursor);
}

function readLateralView(cursor: Cursor): Transform {
  const { start } = cursor;
  cursor.expect("LATERAL", "VIEW");
  const outer = cursor.accept("OUTER");
  const nameStart = cursor.start;
  const generator = readPlainCall(cursor, cursor.name(), nameStart);
  const atName = () => isIdentifier(cursor.peek()) && !atClause(cursor) && !atTransform(cursor);
  const alias = !cursor.at("AS") && atName() ? cursor.identifier() : undefined;
  const columns = cursor.accept("AS") || atName() ? cursor.list(() => cursor.identifier()) : [];
  const span = cursor.spanFrom(start);
  return (input) => ({ kind: "lateral-view", input, outer, generator, alias, columns, span });
}

function readColumns(cursor: Cursor): ColumnReference[] {
  return cursor.at("(") ? cursor.bracketedList(readColumn) : [readColumn(cursor)];
}

function readPivot(cursor: Cursor): Transform {
  const { start } = cursor.take();
  const pivot = cursor.inside((inner) => {
    const aggregates = inner.list(readSelectItem);
    inner.expect("FOR");
    const columns = readColumns(inner);
    inner.expect("IN");
    return { aggregates, columns, values: inner.bracketedList(readSelectItem) };
  });
  const span = cursor.spanFrom(start);
  return (input) => ({ kind: "pivot", input, ...pivot, span });
}

function readUnpivot(cursor: Cursor): Transform {
  const { start } = cursor.take();
  const includeNulls = cursor.accept("INCLUDE", "NULLS");
  if (!includeNulls) cursor.accept("EXCLUDE", "NULLS");
  const unpivot = cursor.inside((inner) => {
    const hasSets = inner.at("(");
    const valueColumns = hasSets ? inner.identifiers() : [inner.identifier()];
    inner.expect("FOR");
    const nameColumn = inner.identifier();
    inner.expect("IN");
    const sets = inner.bracketedList((set) => ({
      columns: hasSets ? readColumns(set) : [readColumn(set)],
      alias: readAlias(set)?.alias,
    }));
    return { valueColumns, nameColumn, sets };
  });
  const alias = cursor.accept("AS") || atBareAlias(cursor) ? cursor.identifier() : undefined;
  const span = cursor.spanFrom(start);
  return (input) => {
    const relation: Relation = { kind: "unpivot", input, includeNulls, ...unpivot, span };
    return alias === undefined ? relation : { kind: "aliased", input: relation, alias, span };
  };
}

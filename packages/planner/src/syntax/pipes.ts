import { SpillwayError, unsupported } from "@spillway/core/plan";
import type { PipeInput, PipeStep, QueryBody, Relation } from "./ast.js";
import { type Cursor, spanOver } from "./cursor.js";
import { readJoin } from "./library/relations.js";
import { readSelect, selectAllFrom } from "./library/select.js";
import { readArrangement, readLimit } from "./organization.js";
import { readSelectItem } from "./select-items.js";
import { readSample } from "./tables.js";
import { readTransform } from "./transforms.js";

/** Reads the set operators that come next, if any do, with `left` as their first input. */
type ContinueSets = (cursor: Cursor, left: QueryBody) => QueryBody;

/** Reads the steps after the first. A set operator or an ORDER BY that follows a step needs no `|>` of its own. */
export function readPipeSteps(cursor: Cursor, continueSets: ContinueSets): PipeStep[] {
  const steps: PipeStep[] = [];
  for (;;) {
    const input: PipeInput = { kind: "pipe-input", span: spanOver(cursor.peek(), cursor.peek()) };
    const isPiped = cursor.accept("|>");
    const step = readTrailingStep(cursor, input, continueSets);
    if (step) steps.push(step);
    else if (!isPiped) return steps;
    else if (cursor.accept("SET")) steps.push(...cursor.list(readAssignment));
    else steps.push(readStep(cursor, input));
  }
}

function readTrailingStep(cursor: Cursor, input: PipeInput, continueSets: ContinueSets): PipeStep | undefined {
  const { start } = cursor;
  const body = continueSets(cursor, selectAllFrom(input));
  if (body.kind === "set-operation") return { operator: "query", body, span: cursor.spanFrom(start) };
  const organization = { ...readArrangement(cursor), ...readLimit(cursor) };
  return cursor.start === start ? undefined : { operator: "order", organization, span: cursor.spanFrom(start) };
}

function readStep(cursor: Cursor, input: PipeInput): PipeStep {
  const { start } = cursor;
  const span = () => cursor.spanFrom(start);
  if (cursor.at("SELECT")) {
    const select = readSelect(cursor, input);
    if (select.where || select.groupBy || select.having) {
      const message = "After |> SELECT, write WHERE and AGGREGATE as steps of their own.";
      throw new SpillwayError("PARSE_SYNTAX_ERROR", message, { span: span() });
    }
    return { operator: "select", select, span: span() };
  }
  if (cursor.accept("WHERE")) return { operator: "where", condition: cursor.expression(), span: span() };
  if (cursor.accept("EXTEND")) return { operator: "extend", items: cursor.list(readSelectItem), span: span() };
  if (cursor.accept("DROP")) return { operator: "drop", columns: cursor.list(readOwnColumn), span: span() };
  if (cursor.at("AGGREGATE")) return readAggregate(cursor);
  return { operator: "from", relation: readRelationStep(cursor, input), span: span() };
}

function readRelationStep(cursor: Cursor, input: PipeInput): Relation {
  if (cursor.accept("AS")) return { kind: "aliased", input, alias: cursor.identifier(), span: input.span };
  if (cursor.at("TABLESAMPLE")) return readSample(cursor, input);
  const relation = readTransform(cursor)?.(input) ?? readJoin(cursor, input);
  if (!relation) throw cursor.error("a pipe operator, such as WHERE or SELECT");
  return relation;
}

/** SET and DROP take a column of the rows themselves, with neither a qualifier nor a field. */
function readOwnColumn(cursor: Cursor) {
  const { start } = cursor;
  return { kind: "column", name: [cursor.identifier()], span: cursor.spanFrom(start) } as const;
}

function readAssignment(cursor: Cursor): PipeStep {
  const column = readOwnColumn(cursor);
  cursor.expect("=");
  return { operator: "set", column, value: cursor.expression(), span: cursor.spanFrom(column.span.start) };
}

function readAggregate(cursor: Cursor): PipeStep {
  const { start } = cursor.take();
  // Neither word is reserved, so with no key after them they are a column and its alias.
  const items = cursor.at("GROUP", "BY") && !cursor.endsAfter(2) ? [] : cursor.list(readSelectItem);
  const keys = cursor.accept("GROUP", "BY") ? cursor.list(readKey) : [];
  return { operator: "aggregate", items, keys, span: cursor.spanFrom(start) };
}

function readKey(cursor: Cursor) {
  if (cursor.at("ROLLUP", "(") || cursor.at("CUBE", "(") || cursor.at("GROUPING", "SETS")) {
    throw unsupported("A grouping set in |> AGGREGATE", spanOver(cursor.peek(), cursor.peek(1)));
  }
  return readSelectItem(cursor);
}

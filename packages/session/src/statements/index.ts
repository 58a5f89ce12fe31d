import { unsupported } from "@spillway/core";
import type { ast } from "@spillway/planner";
import type { Rows } from "../backend.js";
import type { StatementContext } from "../local/statement-context.js";
import { createView } from "./create-view.js";
import { explain } from "./explain.js";
import { reset, set, setTimeZone } from "./set.js";

export async function executeStatement(statement: ast.Statement, context: StatementContext): Promise<Rows> {
  switch (statement.kind) {
    case "query":
      return context.query(statement);
    case "explain":
      return explain(statement, context);
    case "set":
      return set(statement, context);
    case "set-time-zone":
      return setTimeZone(statement, context);
    case "reset":
      return reset(statement, context);
    case "create-view":
      return createView(statement, context);
    default:
      throw unsupported(statement.kind.replaceAll("-", " ").toUpperCase(), statement.span);
  }
}

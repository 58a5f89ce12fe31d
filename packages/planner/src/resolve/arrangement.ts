import type { Expr, SortKey } from "@spillway/core/plan";
import type { LogicalPlan } from "../logical/plan.js";
import type * as ast from "../syntax/trees.js";
import { bind } from "./bind.js";
import type { Ordering } from "./clause.js";
import { at, type Clause, clauseOver, type Environment } from "./clause.js";
import { orOtherMeaning } from "./names.js";
import { isKeyword, ordinalOf } from "./ordinals.js";
import type { Relation } from "./scope.js";
import { type Column, Scope } from "./scope.js";
import { holdsSubquery } from "./syntax-walk.js";
import { constantInteger, orderingKey } from "./typing.js";

/** ORDER BY, DISTRIBUTE BY and SORT BY, bound. */
export interface Arrangement {
  readonly distribution: readonly Expr[];
  readonly order: readonly SortKey[];
  readonly global: boolean;
}

/** `finish` is applied to each bound expression. */
export function bindArrangement(
  ordering: Ordering,
  items: readonly Column[],
  outer: Clause,
  finish: (expr: Expr) => Expr,
): Arrangement {
  const global = ordering.orderBy.length > 0;
  const clause: Clause = { ...outer, label: global ? "ORDER BY" : "SORT BY or DISTRIBUTE BY" };
  const sortItems = global ? ordering.orderBy : ordering.sortBy;
  const itemAt = (node: ast.Expression) =>
    clause.environment.context.modes.orderByOrdinal ? ordinalOf(node, items, "ORDER_BY_POS_OUT_OF_RANGE") : undefined;
  const bindKey = (node: ast.Expression) =>
    // A subquery is bound only once, or nested ones would cost twice as much at each level.
    holdsSubquery(node)
      ? bind(node, clause)
      : orOtherMeaning(
          () => bind(node, clause),
          () => bind(node, { ...clause, scopes: clause.scopes.slice(1) }),
        );
  const order = sortItems.flatMap(({ expression, descending, nullsFirst, span }) =>
    at(span, () => {
      const isAll =
        global && sortItems.length === 1 && isKeyword(expression, "all", [new Scope(items), ...clause.scopes]);
      const values = isAll ? items.map(({ value }) => value) : [itemAt(expression)?.value ?? bindKey(expression)];
      return values.map((value) => ({ expr: finish(orderingKey(value)), descending, nullsFirst }));
    }),
  );
  const distribution = ordering.distributeBy.map((node) =>
    at(node.span, () => finish(orderingKey(bind(node, clause)))),
  );
  return { distribution, order, global };
}

export function expressionsOfArrangement(arrangement: Arrangement | undefined): Expr[] {
  return arrangement ? [...arrangement.distribution, ...arrangement.order.map(({ expr }) => expr)] : [];
}

export function arrange(plan: LogicalPlan, { distribution, order, global }: Arrangement): LogicalPlan {
  const input: LogicalPlan = distribution.length > 0 ? { kind: "repartition", input: plan, keys: distribution } : plan;
  return order.length > 0 ? { kind: "sort", input, order, global } : input;
}

export function limitRows(
  relation: Relation,
  query: Pick<ast.Query, "limit" | "offset">,
  environment: Environment,
): Relation {
  if (!query.limit && !query.offset) return relation;
  const count = (node: ast.Expression | undefined, label: string) =>
    node &&
    at(node.span, () =>
      constantInteger(bind(node, clauseOver(relation, label, environment)), label, 0, "INVALID_LIMIT_LIKE_EXPRESSION"),
    );
  const [limit, offset = 0] = [count(query.limit, "LIMIT"), count(query.offset, "OFFSET")];
  return { ...relation, plan: { kind: "limit", input: relation.plan, limit, offset } };
}

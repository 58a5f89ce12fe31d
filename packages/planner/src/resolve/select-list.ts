import { type Expr, SpillwayError } from "@spillway/core/plan";
import type { Attribute } from "../logical/plan.js";
import { outputIdsOf } from "../logical/traverse.js";
import type * as ast from "../syntax/trees.js";
import { bind } from "./bind.js";
import { at, type Clause, NO_INPUT } from "./clause.js";
import { defaultName } from "./column-name.js";
import { bindGenerator, isGenerator } from "./generator.js";
import { findLocal } from "./names.js";
import { type Column, Scope } from "./scope.js";
import { columnsMatching, expandStar } from "./star.js";

export interface SelectList {
  /** Each value is a column of the input, or a placeholder. */
  readonly items: readonly (Column<Attribute> & { readonly span: ast.SelectItem["span"] })[];
  readonly generators: readonly Attribute[];
}

/** An item may use the alias of an earlier one, unless the input has a column of that name. */
export function bindSelectList(nodes: readonly ast.SelectItem[], base: Clause): SelectList {
  const aliases = new Scope([], "AMBIGUOUS_LATERAL_COLUMN_ALIAS");
  const clause: Clause = { ...base, scopes: [...base.scopes, aliases] };
  const generators: Attribute[] = [];

  function columnsOf({ expression, alias, aliases: names }: ast.SelectItem): readonly Column[] {
    if (expression.kind === "call" && isGenerator(expression.name, clause) && !expression.over) {
      const { rows, columns } = bindGenerator(expression, clause, names ?? (alias === undefined ? [] : [alias]));
      generators.push(rows);
      return columns;
    }
    if (names)
      throw new SpillwayError("MULTI_ALIAS_WITHOUT_GENERATOR", "Only a generator function can have several aliases.");
    if (expression.kind === "star") {
      if (
        alias !== undefined ||
        (clause.input === NO_INPUT && !clause.environment.outer && expression.qualifier.length === 0)
      ) {
        throw new SpillwayError("INVALID_USAGE_OF_STAR_OR_REGEX", "* needs a FROM clause, and cannot have an alias.");
      }
      return expandStar(expression, clause);
    }
    const matching = expression.kind === "column" && alias === undefined && columnsMatching(expression, clause);
    if (matching) return matching;
    const value = bind(expression, clause);
    const source = expression.kind === "column" && alias === undefined ? findLocal(expression, clause) : undefined;
    const qualifier = source?.fields.length === 0 ? source.column.qualifier : [];
    return [{ name: alias ?? defaultName(expression, clause), qualifier, value }];
  }

  const items = nodes.flatMap((node) =>
    at(node.span, () => columnsOf(node)).map((column) => {
      // Two aliases of one column are two columns.
      const value =
        node.alias === undefined ? ownAttribute(column, clause) : clause.deferred.compute(column.name, column.value);
      const item = { ...column, value, span: node.span };
      if (node.alias !== undefined || node.aliases || namesField(node.expression, clause))
        aliases.add(column.value.kind === "literal" ? column : item);
      return item;
    }),
  );
  return { items, generators };
}

/** `s.f` is short for `s.f AS f`, so later items can call it `f`. */
function namesField(node: ast.Expression, clause: Clause): boolean {
  return node.kind === "column" && node.name.length > 1 && Boolean(findLocal(node, clause)?.fields.length);
}

export function isAttribute(expr: Expr): expr is Attribute {
  return expr.kind === "column" && "name" in expr;
}

/** An outer query's column is copied like any other value, since this query's plan does not give it. */
export function ownAttribute({ name, value }: Column, { deferred, input }: Clause): Attribute {
  const isOwn = isAttribute(value) && (outputIdsOf(input.plan).has(value.id) || deferred.workOf(value));
  return isOwn ? value : deferred.compute(name, value);
}

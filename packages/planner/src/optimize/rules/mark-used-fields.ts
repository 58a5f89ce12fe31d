/**
 * Tells each scan which fields of its nested columns the query looks at, such as only `sku` of an array of structs that is
 * exploded. The scan may give null for the others. No type changes, so the rest of the plan stays as it is.
 */
import { type CallExpr, childrenOf, type Expr, type UsedFields } from "@spillway/core/plan";
import type { Attribute, LogicalPlan } from "../../logical/plan.js";
import { expressionsOf, outputOf, planInputs, somePlan, transformUp } from "../../logical/traverse.js";
import type { RuleContext } from "./rule.js";

/** Only the lengths of arrays matter, and which values are null. */
const NO_FIELDS: UsedFields = {};

/** These give an element of their first argument. The names are those of both ANSI mode and its variant. */
const GIVES_ELEMENT = /^(?:subscript|element_at|try_element_at|get)(?::legacy)?$/;
const READS_NO_FIELD = /^(?:size|array_size|isnull|isnotnull)(?::legacy)?$/;
const VISITS_ELEMENTS = new Set(["transform", "filter", "exists", "forall"]);

/** The nodes that look at a column only through their expressions. */
const USES_ONLY_EXPRESSIONS: ReadonlySet<LogicalPlan["kind"]> = new Set([
  "filter",
  "join",
  "aggregate",
  "sort",
  "limit",
  "window",
  "expand",
]);

export function markUsedFields(plan: LogicalPlan, { result }: RuleContext): LogicalPlan {
  const scansStructs = (node: LogicalPlan) =>
    node.kind === "scan" && node.columns.some(({ attribute }) => holdsStructs(attribute.type));
  if (!somePlan(plan, scansStructs)) return plan;
  const uses = new Uses();
  for (const attribute of result) uses.addExpr(attribute, "all");
  uses.addPlan(plan);
  return transformUp(plan, (node) => {
    if (node.kind !== "scan" || !scansStructs(node)) return node;
    const used = node.columns.map(({ attribute }) => (holdsStructs(attribute.type) ? uses.of(attribute) : "all"));
    if (used.every((fields) => fields === "all")) return node;
    return { ...node, columns: node.columns.map((column, index) => ({ ...column, used: used[index] })) };
  });
}

function holdsStructs(type: Attribute["type"]): boolean {
  return type.kind === "array" ? holdsStructs(type.element) : type.kind === "struct";
}

function merged(left: UsedFields, right: UsedFields): UsedFields {
  if (left === "all" || right === "all") return "all";
  const both = { ...left };
  for (const position of Object.keys(right).map(Number)) {
    both[position] = merged(left[position] ?? NO_FIELDS, right[position] ?? NO_FIELDS);
  }
  return both;
}

/** What is used of each column, and of each parameter of a lambda. */
class Uses {
  private readonly known = { column: new Map<number, UsedFields>(), variable: new Map<number, UsedFields>() };

  of({ kind, id }: Extract<Expr, { kind: "column" | "variable" }>): UsedFields {
    return this.known[kind].get(id) ?? NO_FIELDS;
  }

  /** It goes from the top down, so all the uses of a column are known before the node that computes it is reached. */
  addPlan(node: LogicalPlan): void {
    const inputs = planInputs(node);
    if (node.kind === "project") for (const { attribute, expr } of node.items) this.addExpr(expr, this.of(attribute));
    else if (node.kind === "generate") this.addExpr(node.array, this.of(node.element));
    else {
      const others = USES_ONLY_EXPRESSIONS.has(node.kind) ? [] : inputs.flatMap(outputOf);
      for (const expr of [...expressionsOf(node), ...others]) this.addExpr(expr, "all");
    }
    for (const input of inputs) this.addPlan(input);
  }

  /** @param used What is used of the expression's value. */
  addExpr(expr: Expr, used: UsedFields): void {
    if (expr.kind === "column" || expr.kind === "variable") {
      this.known[expr.kind].set(expr.id, merged(this.of(expr), used));
    } else if (expr.kind === "call" && expr.args.length > 0 && holdsStructs(expr.args[0].type)) {
      this.addExpr(expr.args[0], this.addOtherArguments(expr, used));
    } else for (const child of childrenOf(expr)) this.addExpr(child, "all");
  }

  /** Notes what a call uses of all its arguments but the first, and returns what it uses of the first. */
  private addOtherArguments({ name, args: [, ...others] }: CallExpr, used: UsedFields): UsedFields {
    const [second] = others;
    if (VISITS_ELEMENTS.has(name) && second.kind === "lambda") {
      this.addExpr(second.body, name === "transform" ? used : "all");
      return merged(this.of(second.parameters[0]), name === "filter" ? used : NO_FIELDS);
    }
    for (const arg of others) this.addExpr(arg, "all");
    if (name === "get_field" && second.kind === "literal") return { [Number(second.value)]: used };
    return GIVES_ELEMENT.test(name) ? used : READS_NO_FIELD.test(name) ? NO_FIELDS : "all";
  }
}

import { type Expr, internalError } from "@spillway/core/plan";
import type { Filter, Generate, LogicalPlan, Scan, Union } from "../logical/plan.js";
import { isSafe } from "../logical/predicates.js";
import { conjunctsOf, outputOf } from "../logical/traverse.js";
import { binder, type Fragment, positionOf } from "./fragment.js";
import { bindKeyFilters, type KeyFilter, passesBelow } from "./key-filters.js";
import { planAggregate } from "./plan-aggregate.js";
import { planJoin } from "./plan-join.js";
import { planLimit, planRepartition, planSort, planWindow, planWrite } from "./plan-ordering.js";
import { planUse, sharedCopy } from "./plan-repeat.js";
import { type Demand, demandBelow, type PlanningPass } from "./planning-pass.js";

export function planNode(pass: PlanningPass, plan: LogicalPlan, demand: Demand): Fragment {
  const staged = pass.stagesOf(plan).at(-1);
  const shared = staged ? undefined : sharedCopy(pass, plan, demand);
  const isApplied = (filter: KeyFilter) =>
    staged
      ? staged.filters.some(({ id, stage }) => id === filter.id && stage === filter.stage)
      : !shared && passesBelow(plan, filter);
  const own = { ...demand, filters: demand.filters.filter(isApplied) };
  const compute = () => (shared ? planUse(pass, plan, own, shared) : planOperator(pass, plan, own));
  const fragment = staged ? pass.store.read(staged) : compute();
  const remaining = demand.filters.filter((filter) => !isApplied(filter));
  if (remaining.length === 0) return fragment;
  const fields = { input: fragment.operator, estimatedRows: pass.estimatedRows(plan, demand) };
  return pass.operators.make(
    { kind: "filter", ...fields, ...selection([], remaining, fragment.columns) },
    fragment.columns,
  );
}

function planOperator(pass: PlanningPass, plan: LogicalPlan, demand: Demand): Fragment {
  const { operators } = pass;
  const estimatedRows = pass.estimatedRows(plan, demand);
  const below = demandBelow(plan, demand);
  switch (plan.kind) {
    case "scan":
      return planScan(pass, plan, [], demand.filters, estimatedRows);
    case "range": {
      const { start, step, count, slices } = plan;
      return operators.make({ kind: "range", start, step, count, slices, estimatedRows }, [plan.attribute]);
    }
    case "values":
      return operators.make({ kind: "values", rows: plan.rows, estimatedRows }, plan.attributes);
    case "filter":
      return operators.narrow(planFilter(pass, plan, below, estimatedRows), demand.required);
    case "project": {
      const input = pass.plan(plan.input, below);
      const bind = binder(input.columns);
      const expressions = plan.items.map((item) => bind(item.expr));
      return operators.make({ kind: "project", input: input.operator, expressions, estimatedRows }, outputOf(plan));
    }
    case "expand": {
      const input = pass.plan(plan.input, below);
      const bind = binder(input.columns);
      const projections = plan.projections.map((exprs) => exprs.map(bind));
      return operators.make({ kind: "expand", input: input.operator, projections, estimatedRows }, plan.attributes);
    }
    case "write":
      return planWrite(pass, plan, below);
    case "generate":
      return planGenerate(pass, plan, demand, below);
    case "union":
      return planUnion(pass, plan, demand, below);
    case "aggregate":
      return planAggregate(pass, plan, demand);
    case "join":
      return planJoin(pass, plan, demand, below);
    case "sort":
      return planSort(pass, plan, below);
    case "limit":
      return planLimit(pass, plan, below);
    case "window":
      return planWindow(pass, plan, below);
    case "repartition":
      return planRepartition(pass, plan, below);
    default:
      throw internalError(`The planner has no operator for ${plan satisfies never}.`);
  }
}

function planFilter(pass: PlanningPass, plan: Filter, below: Demand, estimatedRows: number): Fragment {
  // The engine reorders the safe conditions by what they drop. The others keep their order: each may guard the next.
  const conditions = conjunctsOf(plan.condition).sort(
    (first, second) => Number(isSafe(second)) - Number(isSafe(first)),
  );
  if (plan.input.kind === "scan") return planScan(pass, plan.input, conditions, below.filters, estimatedRows);
  const { operator, columns } = pass.plan(plan.input, below);
  return pass.operators.make(
    { kind: "filter", input: operator, estimatedRows, ...selection(conditions, [], columns) },
    columns,
  );
}

function planScan(
  pass: PlanningPass,
  scan: Scan,
  conditions: readonly Expr[],
  filters: readonly KeyFilter[],
  estimatedRows: number,
): Fragment {
  const columns = outputOf(scan);
  const paths = scan.columns.map((column) => column.path);
  const marks = scan.columns.map((column) => column.used ?? "all");
  const used = marks.some((fields) => fields !== "all") ? marks : undefined;
  return pass.operators.make(
    {
      kind: "scan",
      table: scan.table,
      columns: paths,
      used,
      estimatedRows,
      ...selection(conditions, filters, columns),
    },
    columns,
    { table: scan.label, columns: columns.map(pass.operators.labelOf) },
  );
}

function selection(conditions: readonly Expr[], filters: readonly KeyFilter[], columns: Fragment["columns"]) {
  return {
    conditions: conditions.map(binder(columns)),
    keyFilters: bindKeyFilters(filters, columns),
    output: columns.map((_, position) => position),
  };
}

function planGenerate(pass: PlanningPass, plan: Generate, demand: Demand, below: Demand): Fragment {
  const { operator, columns } = pass.plan(plan.input, below);
  const repeated = columns.filter(({ id }) => demand.required.has(id));
  return pass.operators.make(
    {
      kind: "generate",
      input: operator,
      array: binder(columns)(plan.array),
      outer: plan.outer,
      output: repeated.map(({ id }) => positionOf(id, columns)),
      estimatedRows: pass.estimatedRows(plan, demand),
    },
    [...repeated, plan.position, plan.element],
  );
}

function planUnion(pass: PlanningPass, plan: Union, demand: Demand, { required }: Demand): Fragment {
  const inputs = plan.inputs.map(({ plan: input, columns }) => {
    const filters = demand.filters.map((filter) => ({
      ...filter,
      id: columns[positionOf(filter.id, plan.attributes)].id,
    }));
    return pass.operators.select(pass.plan(input, { required, filters }), columns).operator;
  });
  return pass.operators.make(
    { kind: "union", inputs, estimatedRows: pass.estimatedRows(plan, demand) },
    plan.attributes,
  );
}

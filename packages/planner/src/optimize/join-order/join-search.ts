import type { JoinCosts, JoinTree } from "./join-costs.js";

/** The exhaustive search takes 3^n steps. */
const MAX_EXHAUSTIVE_RELATIONS = 10;

export function cheapestJoinTree(costs: JoinCosts): JoinTree {
  return (costs.leaves.length <= MAX_EXHAUSTIVE_RELATIONS && searchExhaustively(costs)) || searchGreedily(costs);
}

/** Finds the best tree for each subset from those of its parts. Gives nothing when a cross product is needed. */
function searchExhaustively(costs: JoinCosts): JoinTree | undefined {
  const best = new Array<JoinTree | undefined>(2 ** costs.leaves.length).fill(undefined);
  for (const leaf of costs.leaves) best[Number(leaf.relations)] = leaf;
  for (let set = 3; set < best.length; set++) {
    for (let part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
      const left = best[set ^ part];
      const right = best[part];
      const known = best[set];
      if (!left || !right || (known && left.cost + right.cost >= known.cost)) continue;
      if (!costs.areLinked(left.relations, right.relations)) continue;
      const joined = costs.join(left, right);
      if (!known || joined.cost < known.cost) best[set] = joined;
    }
  }
  return best.at(-1);
}

/** Repeatedly makes the join that adds the least cost, and a cross product only when nothing else is left. */
function searchGreedily(costs: JoinCosts): JoinTree {
  const linksOf = (tree: JoinTree, others: readonly JoinTree[]) =>
    others.filter((other) => costs.areLinked(other.relations, tree.relations)).map((other) => costs.join(other, tree));
  const addedCost = ({ cost, inputs }: JoinTree) => cost - (inputs ? inputs[0].cost + inputs[1].cost : 0);

  let trees = costs.leaves;
  let candidates = trees.flatMap((tree, index) => linksOf(tree, trees.slice(0, index)));
  while (trees.length > 1) {
    const [smallest, next] = trees.toSorted((first, second) => first.rows - second.rows);
    const joined =
      candidates.length > 0
        ? candidates.reduce((cheapest, other) => (addedCost(other) < addedCost(cheapest) ? other : cheapest))
        : costs.join(smallest, next);
    const isApart = (tree: JoinTree) => (tree.relations & joined.relations) === 0n;
    const others = trees.filter(isApart);
    candidates = [...candidates.filter(isApart), ...linksOf(joined, others)];
    trees = [...others, joined];
  }
  return trees[0];
}

import type { JoinCosts, JoinTree } from "./join-costs.js";

/** The exhaustive search takes 3^n steps. */
const MAX_EXHAUSTIVE_RELATIONS = 10;

export function cheapestJoinTree(costs: JoinCosts): JoinTree {
  return (costs.leaves.length <= MAX_EXHAUSTIVE_RELATIONS && searchExhaustively(costs)) || searchGreedily(costs);
}

/** Finds the best tree for each subset from those of its parts. Gives nothing when a cross product is needed. */
function searchExhaustively(costs: JoinCosts): JoinTree | undefined {
  const best = new Array<JoinTree | undefined>(2 ** costs.leaves.length).fill(undefined);
  for (const leaf of costs.leaves) best[leaf.relations] = leaf;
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
  let trees = costs.leaves;
  while (trees.length > 1) {
    const pairs = trees.flatMap((left, index) => trees.slice(index + 1).map((right) => [left, right] as const));
    const linked = pairs.filter(([left, right]) => costs.areLinked(left.relations, right.relations));
    const { joined } = (linked.length > 0 ? linked : pairs)
      .map(([left, right]) => {
        const joined = costs.join(left, right);
        return { joined, added: joined.cost - left.cost - right.cost };
      })
      .reduce((cheapest, next) => (next.added < cheapest.added ? next : cheapest));
    trees = [...trees.filter((tree) => (tree.relations & joined.relations) === 0), joined];
  }
  return trees[0];
}

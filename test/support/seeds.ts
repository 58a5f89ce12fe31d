/** `SPILLWAY_SEEDS=1-20000` runs more random queries, and `SPILLWAY_SEEDS=77` just one. */
const [first, last = first] = (process.env.SPILLWAY_SEEDS ?? "1-200").split("-").map(Number);

export const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

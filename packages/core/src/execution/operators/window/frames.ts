import type { Expr, SortKey } from "../../../base/plan/expression.js";
import type { FrameBound, WindowFrame } from "../../../base/plan/stage-plan.js";
import { BINARY } from "../../../base/types/data-type.js";
import { compareBytes } from "../../../data/columns/bytes.js";
import type { BytesColumn } from "../../../data/columns/column.js";
import { wasm } from "../../../data/wasm/instance.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { SortKeyEncoder } from "../../rows/sort-keys.js";
import type { Evaluator, Track } from "./evaluator.js";

/** By row: its frame's first position, and the one after its last. Neither ever decreases. A frame may be empty. The arrays lie in the arena. */
export interface Frames {
  readonly starts: Float64Array;
  readonly ends: Float64Array;
}

export function frameEvaluator(
  kernels: KernelContext,
  { from, to }: WindowFrame,
  order: readonly SortKey[],
): Evaluator<Frames> {
  const sides = [boundEvaluator(kernels, from, false, order), boundEvaluator(kernels, to, true, order)];
  return {
    tracks: sides.flatMap(({ tracks }) => tracks),
    start(segment) {
      const [starts, ends] = sides.map((side) => side.start(segment));
      return (stretch) => ({ starts: starts(stretch), ends: ends(stretch) });
    },
  };
}

function boundEvaluator(
  kernels: KernelContext,
  bound: FrameBound,
  isEnd: boolean,
  order: readonly SortKey[],
): Evaluator<Float64Array> {
  if (bound.kind === "range") return rangeEvaluator(kernels, bound, isEnd, order[0]);
  const side = isEnd ? "ends" : "starts";
  if (bound.kind === "unbounded") return { tracks: [], start: () => (stretch) => stretch.partitions[side] };
  if (bound.kind === "peers") return { tracks: [], start: () => (stretch) => stretch.peers[side] };
  const positions = kernels.scope.array(Float64Array);
  const offset = bound.offset + Number(isEnd);
  return {
    tracks: [],
    start:
      () =>
      ({ first, length, partitions }) => {
        wasm().clampPositions(
          first + offset,
          length,
          partitions.starts.byteOffset,
          partitions.ends.byteOffset,
          positions.byteOffset,
        );
        return positions;
      },
  };
}

/** Bounds and keys are compared as sort keys, which settles direction, nulls and NaN as the sort did. */
function rangeEvaluator(
  kernels: KernelContext,
  range: { bound: Expr; key: Expr },
  isEnd: boolean,
  direction: SortKey,
): Evaluator<Float64Array> {
  const tracks = [range.bound, range.key].map((expr): Track => {
    const encoder = new SortKeyEncoder(kernels, [{ ...direction, expr }]);
    return { type: BINARY, compute: (batch) => encoder.encode(batch) };
  });
  const positions = kernels.scope.array(Float64Array);
  const passesBelow = Number(isEnd);
  return {
    tracks,
    start(segment) {
      const [bounds, keys] = tracks.map((track) => segment.rowsOf(track).cursor());
      let position = 0;
      return ({ first, length, partitions }) => {
        const { bytes, starts, ends } = (bounds.columnsFrom(first)[0] as BytesColumn).pool;
        for (let row = 0; row < length; row++) {
          for (position = Math.max(position, partitions.starts[row]); position < partitions.ends[row]; position++) {
            const at = keys.seek(position);
            const { pool } = keys.page.columns[0] as BytesColumn;
            if (compareBytes(pool.bytes, pool.starts[at], pool.ends[at], bytes, starts[row], ends[row]) >= passesBelow)
              break;
          }
          positions[row] = position;
        }
        return positions;
      };
    },
  };
}

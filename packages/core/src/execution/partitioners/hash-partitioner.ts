import type { Expr } from "../../base/plan/expression.js";
import { BATCH_ROWS, type Batch } from "../../data/columns/column.js";
import type { Emitter, KernelContext } from "../../expression/codegen/emitter.js";
import { identityOfExpressions } from "../../expression/codegen/identity.js";
import { Kernel } from "../../expression/codegen/kernel.js";
import { OwnInputs } from "../../expression/codegen/own-inputs.js";
import { emitKeyHash, MURMUR3_SEED } from "../../expression/hash/murmur3.js";
import type { Partitioner } from "../../shuffle/encoding.js";
import type { HotKeySampler } from "../../shuffle/hot-keys.js";

type KeyHasher = Kernel<[seed: number, hashes: Int32Array]>;
type Divider = Kernel<[hashes: Int32Array, partitionIds: Int32Array, partitions: number]>;

/**
 * Spark's `pmod(hash(keys), partitions)`, so a row lands in the partition that Spark would give it. Each key has a loop
 * of its own, which all keys of its type share.
 */
export class HashPartitioner implements Partitioner<Batch> {
  private readonly hashes = new Int32Array(BATCH_ROWS);
  private readonly keys: { readonly inputs: OwnInputs; readonly hasher: KeyHasher }[];
  private readonly divider: Divider;

  constructor(
    kernels: KernelContext,
    readonly partitions: number,
    keys: readonly Expr[],
    private readonly options: { readonly seed?: number; readonly sampler?: HotKeySampler } = {},
  ) {
    this.keys = keys.map((key, index) => {
      const inputs = new OwnInputs();
      return { inputs, hasher: keyHasher(kernels, inputs.bind(key), index === 0) };
    });
    this.divider = divider(kernels, partitions);
  }

  assign(batch: Batch, partitionIds: Int32Array): void {
    const { hashes, keys } = this;
    const { seed = MURMUR3_SEED, sampler } = this.options;
    for (let index = 0; index < keys.length; index++)
      keys[index].hasher.run(keys[index].inputs.of(batch), seed, hashes);
    this.divider.run({ length: batch.length, columns: [] }, hashes, partitionIds, this.partitions);
    sampler?.sample(batch, hashes, partitionIds);
  }
}

/** The hash of the keys before this one is its seed. */
function keyHasher(kernels: KernelContext, key: Expr, isFirst: boolean): KeyHasher {
  const emit = (code: Emitter) =>
    code.forEachRow(() => {
      const seed = isFirst ? code.hoist("seed | 0") : code.constant("hashes[row]");
      code.line(`hashes[row] = ${emitKeyHash(code, key, seed)};`);
    });
  return new Kernel(kernels, "hashKey(seed, hashes)", emit, identityOfExpressions(kernels, [key], String(isFirst)));
}

function divider(kernels: KernelContext, partitions: number): Divider {
  const isPowerOfTwo = (partitions & (partitions - 1)) === 0;
  // Given the divisor, V8 multiplies in place of dividing. A signed `%` would also have to check for -0.
  const remainder = `const sign = hashes[row] >> 31, rest = ((hashes[row] ^ sign) >>> 0) % ${partitions | 0};
    partitionIds[row] = (rest ^ sign) + (${partitions | 0} & sign);`;
  const emit = (code: Emitter) =>
    code.forEachRow(() =>
      code.line(isPowerOfTwo ? `partitionIds[row] = hashes[row] & ${code.hoist("(partitions - 1) | 0")};` : remainder),
    );
  return new Kernel(kernels, "divideHashes(hashes, partitionIds, partitions)", emit, String(partitions));
}

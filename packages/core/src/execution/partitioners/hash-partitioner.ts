import type { Expr } from "../../base/plan/expression.js";
import type { Batch } from "../../data/columns/column.js";
import { threadInts } from "../../data/wasm/arena-scope.js";
import { traitsOfType } from "../../data/wasm/column-description.js";
import { wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";
import type { Emitter, KernelContext } from "../../expression/codegen/emitter.js";
import { identityOfExpressions } from "../../expression/codegen/identity.js";
import { Kernel } from "../../expression/codegen/kernel.js";
import { OwnInputs } from "../../expression/codegen/own-inputs.js";
import { emitMurmur3, isHashedAsStored, MURMUR3_SEED } from "../../expression/hash/murmur3.js";
import type { Partitioner } from "../../shuffle/encoding.js";
import type { HotKeySampler } from "../../shuffle/hot-keys.js";

/** Replaces each row's hash of the earlier keys, which is its seed, with that of one more. */
type KeyHasher = (batch: Batch, hashes: Int32Array) => void;

const rowHashes = threadInts();
const remainders = threadInts();

/**
 * Spark's `pmod(hash(keys), partitions)`, so a row lands in the partition that Spark would give it. A task that divides
 * rows only for itself gives a seed of its own, and then gets a quicker hash of strings.
 */
export class HashPartitioner implements Partitioner<Batch> {
  private readonly hashers: KeyHasher[];

  constructor(
    kernels: KernelContext,
    readonly partitions: number,
    keys: readonly Expr[],
    private readonly options: { readonly seed?: number; readonly sampler?: HotKeySampler } = {},
  ) {
    this.hashers = keys.map((key) =>
      key.kind === "column" && isHashedAsStored(key.type)
        ? columnHasher(key.id, traitsOfType(key.type), options.seed === undefined)
        : generatedHasher(kernels, key),
    );
  }

  assign(batch: Batch, partitionIds: Int32Array): void {
    const { seed = MURMUR3_SEED, sampler } = this.options;
    const hashes = rowHashes();
    wasm().fillWords(hashes.byteOffset, batch.length, seed);
    for (let index = 0; index < this.hashers.length; index++) this.hashers[index](batch, hashes);
    wasm().divideHashes(hashes.byteOffset, batch.length, this.partitions, remainders().byteOffset);
    partitionIds.set(remainders().subarray(0, batch.length));
    sampler?.sample(batch, hashes, partitionIds);
  }
}

function columnHasher(ordinal: number, traits: number, isSparks: boolean): KeyHasher {
  return ({ columns, length }, hashes) =>
    wasm().hashColumn(kernelInputs().column(columns[ordinal], length, traits), length, +isSparks, hashes.byteOffset);
}

function generatedHasher(kernels: KernelContext, given: Expr): KeyHasher {
  const inputs = new OwnInputs();
  const key = inputs.bind(given);
  const emit = (code: Emitter) =>
    code.forEachRow(() =>
      code.line(`hashes[row] = ${emitMurmur3(code, code.evaluate(key), code.constant("hashes[row]"))};`),
    );
  const kernel = new Kernel<[Int32Array]>(kernels, "hashKey(hashes)", emit, identityOfExpressions(kernels, [key]));
  return (batch, hashes) => kernel.run(inputs.of(batch), hashes);
}

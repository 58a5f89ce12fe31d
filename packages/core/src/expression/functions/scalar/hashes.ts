import { hash } from "node:crypto";
import { crc32 } from "node:zlib";
import { INT, STRING } from "../../../base/types/data-type.js";
import { toExact, type Value } from "../../../base/types/value.js";
import { wasm } from "../../../data/wasm/instance.js";
import { operand } from "../../codegen/emitter.js";
import { emitMurmur3, MURMUR3_SEED } from "../../hash/murmur3.js";
import { startHash } from "../../hash/xxh64.js";
import { emitted, plain, prepared, strict } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { hashValue } from "../numbers/xxhash64.js";
import { putMd5 } from "../text/md5.js";
import { bytesOf } from "./comparison.js";

function digest(algorithm: string, bytes: Uint8Array): string {
  return hash(algorithm, bytes, "hex");
}

export function hashFunctions(): ScalarFunction[] {
  const acceptsNull = true;
  return [
    emitted(
      "hash(hashable, hashable...) -> int",
      (code, { args }) =>
        operand(
          INT,
          args.reduce((seed, arg) => emitMurmur3(code, code.evaluate(arg), seed), String(MURMUR3_SEED)),
        ),
      { acceptsNull },
    ),
    prepared(
      "xxhash64(hashable, hashable...) -> bigint",
      ({ args }) =>
        (...values: Value[]) => {
          startHash();
          for (const [index, { type }] of args.entries()) hashValue(type, values[index]);
          return toExact(wasm().currentXxh64());
        },
      { acceptsNull },
    ),
    {
      ...strict("md5(binary) -> string", (code, [input]) =>
        code.written(STRING, (out) => code.line(`${code.bind(putMd5)}(${out}, ${bytesOf(input)});`)),
      ),
      isCostly: true,
    },
    plain("sha1(binary) -> string", digest.bind(null, "sha1"), { aliases: ["sha"] }),
    plain("sha2(binary, int) -> string", (bytes: Uint8Array, bits: number) =>
      [0, 224, 256, 384, 512].includes(bits) ? digest(`sha${bits || 256}`, bytes) : null,
    ),
    plain("crc32(binary) -> bigint", (bytes: Uint8Array) => crc32(bytes)),
  ];
}

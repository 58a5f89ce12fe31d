/** The WebAssembly kernels are compiled once for the process. Each thread has an instance, with a memory of its own. */
import { readFileSync } from "node:fs";
import { internalError, SpillwayError } from "../../base/errors.js";
import { libraryPath } from "../../base/load-library.js";
import { maxMemoryBytes } from "./address-space.js";
import { Arena, WASM_PAGE_BYTES, type WasmMemory } from "./arena.js";
import type { Address, WasmExports } from "./exports.js";

declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Memory: new (limits: { initial: number; maximum: number; shared: true }) => WasmMemory;
  Instance: new (module: object, imports: object) => { exports: WasmExports };
};

let compiled: object | undefined;
let instance: { readonly exports: WasmExports; readonly arena: Arena } | undefined;

/** A worker that is sent this shares its machine code, including what V8 optimises later. */
export function wasmModule(): object {
  compiled ??= new WebAssembly.Module(readFileSync(libraryPath("#kernels")));
  return compiled;
}

export function adoptWasmModule(module: object): void {
  compiled = module;
}

/** No other thread sees the memory. It is shared because growing it then detaches no buffer and leaves views valid. */
function createMemory(maxPages: number): WasmMemory {
  try {
    return new WebAssembly.Memory({ initial: 4, maximum: maxPages, shared: true });
  } catch (cause) {
    const fix = "Raise `ulimit -v`, or set NODE_OPTIONS=--disable-wasm-trap-handler, with which Node reserves less.";
    throw new SpillwayError("UNABLE_TO_ACQUIRE_MEMORY", `There is no address space for WebAssembly. ${fix}`, { cause });
  }
}

function instantiate() {
  const maxPages = Math.floor(maxMemoryBytes() / WASM_PAGE_BYTES);
  const memory = createMemory(maxPages);
  const { exports } = new WebAssembly.Instance(wasmModule(), { env: { memory } });
  instance = { exports, arena: new Arena(memory, exports.arenaStart(), maxPages) };
  return instance;
}

export function wasm(): WasmExports {
  return (instance ?? instantiate()).exports;
}

export function arena(): Arena {
  return (instance ?? instantiate()).arena;
}

/** Where a kernel finds an array. A mistake here would have it overwrite other data, so the array's place is checked. */
export function addressOf(array: ArrayBufferView): Address {
  if (!arena().holds(array)) throw internalError("A kernel was given an array outside its memory.");
  return array.byteOffset;
}

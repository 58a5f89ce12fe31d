// Compiles core's AssemblyScript kernels. That takes seconds, so the result is kept until the sources or the compiler change.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const SOURCES = fromRoot("packages/core/assembly");
const COMPILED = fromRoot("node_modules/.cache/spillway-kernels");

/**
 * The kernels allocate nothing. Each thread gives them a shared memory of its own, which may grow to 4 GiB. Warning 201
 * is about 64-bit addresses, which we do not use.
 */
const OPTIONS =
  `--optimizeLevel 3 --shrinkLevel 0 --runtime stub --enable simd,threads --use abort= --disableWarning 201
  --importMemory --noExportMemory --sharedMemory --zeroFilledMemory --initialMemory 4 --maximumMemory 65536`.split(
    /\s+/,
  );

function fingerprint() {
  const hash = createHash("sha256").update(OPTIONS.join(" "));
  hash.update(readFileSync(fromRoot("node_modules/assemblyscript/package.json")));
  for (const name of readdirSync(SOURCES).sort()) hash.update(name).update(readFileSync(join(SOURCES, name)));
  return hash.digest("hex").slice(0, 16);
}

/** Builds may run side by side, so a file appears only when it is whole. */
async function writeWhole(path, write) {
  const draft = `${path}.${process.pid}.wasm`;
  try {
    await write(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

async function compile(output) {
  const { main } = await import("assemblyscript/asc");
  const { error } = await main(["index.ts", "--baseDir", SOURCES, "--outFile", output, ...OPTIONS], {
    stderr: process.stderr,
  });
  if (error) throw error;
}

/** Puts `kernels.wasm` into a package's `dist` folder. */
export async function buildKernels(folder) {
  const compiled = join(COMPILED, `${fingerprint()}.wasm`);
  for (const path of [COMPILED, folder]) mkdirSync(path, { recursive: true });
  if (!existsSync(compiled)) await writeWhole(compiled, compile);
  await writeWhole(join(folder, "kernels.wasm"), (draft) => copyFileSync(compiled, draft));
}

/** Vitest calls this first, so that tests of core's sources run today's kernels. */
export function setup() {
  return buildKernels(fromRoot("packages/core/dist"));
}

import { createRequire } from "node:module";

const load = createRequire(import.meta.url);

/** Loads a dependency when it is first needed, without waiting for the event loop, which tasks never return to. */
export function loadLibrary<Library>(name: string): Library {
  return load(name);
}

/** The file that `loadLibrary` would load. */
export function libraryPath(name: string): string {
  return load.resolve(name);
}

/** Loads a file that keeps state, as a copy that neither the host program nor another copy of Spillway can reach. */
export function loadOwnCopy<Library>(path: string): Library {
  const others = load.cache[path];
  delete load.cache[path];
  const library = load(path);
  if (others) load.cache[path] = others;
  else delete load.cache[path];
  return library;
}

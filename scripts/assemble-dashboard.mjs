// Fills dist/dashboard with the history server and the built pages. `npm pack` drops symbolic links, so the
// packages that Next traced are copied out of pnpm's linked layout into a flat one.
import { cpSync, existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const built = join(root, "apps/dashboard/.next");
const traced = join(built, "standalone/apps/dashboard");
const target = join(root, "dist/dashboard");
/** Native code for resizing images, of which the pages have none. */
const LEFT_OUT = new Set(["sharp"]);
const hoisted = new Map();

function packagesIn(folder) {
  const names = readdirSync(folder).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(folder, name)).map((scoped) => `${name}/${scoped}`) : [name],
  );
  return names.filter((name) => !LEFT_OUT.has(name) && existsSync(join(folder, name)));
}

/** Copies the packages linked in `modules`, and theirs. A second version of one goes under the package that needs it. */
function copyPackages(modules, dependent) {
  for (const name of packagesIn(modules)) {
    const source = realpathSync(join(modules, name));
    if (hoisted.get(name) === source || source === dependent.source) continue;
    const copy = join(hoisted.has(name) ? dependent.copy : target, "node_modules", name);
    if (!hoisted.has(name)) hoisted.set(name, source);
    cpSync(source, copy, { recursive: true, dereference: true });
    copyPackages(source.slice(0, -name.length), { source, copy });
  }
}

rmSync(target, { recursive: true, force: true });
cpSync(join(root, "packages/history/dist/server"), target, { recursive: true });
const pages = join(target, "apps/dashboard");
cpSync(traced, pages, { recursive: true, dereference: true, filter: (path) => basename(path) !== "node_modules" });
cpSync(join(built, "static"), join(pages, ".next/static"), { recursive: true });
copyPackages(join(traced, "node_modules"), { copy: pages });

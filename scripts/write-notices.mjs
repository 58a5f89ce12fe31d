// Collects the licences of the libraries that dist/ may hold code of: all that our packages need at run time.
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

const NOTICE = /^(licen[cs]e|notice|copying|third.?party.?notices?)([.-][\w.-]+)?(?<!\.[cm]?[jt]s)$/i;
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
/** These are installed beside dist/, with their own licence files. */
const external = manifestOf(".").dependencies;
const workspaces = ["packages", "apps"].flatMap((parent) =>
  readdirSync(parent).map((name) => realpathSync(join(parent, name))),
);

const folders = new Set(workspaces);
for (const folder of folders) {
  const searched = createRequire(join(folder, "package.json")).resolve.paths("any");
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
    if (!(name in external)) folders.add(realpathSync(searched.map((parent) => join(parent, name)).find(existsSync)));
  }
}

function licenceInReadme(folder) {
  const readme = join(folder, "README.md");
  return existsSync(readme) ? /^Copyright.*/ms.exec(readFileSync(readme, "utf8"))?.[0].trim() : undefined;
}

const librariesByText = new Map();
for (const folder of folders) {
  if (workspaces.includes(folder)) continue;
  const { name, version, license, author } = manifestOf(folder);
  // Some libraries, such as Next, carry copies of others.
  const files = readdirSync(folder, { recursive: true }).filter(
    (path) => NOTICE.test(basename(path)) && !path.startsWith("node_modules"),
  );
  const texts = files.map((path) => readFileSync(join(folder, path), "utf8").trim());
  if (texts.length === 0)
    texts.push(licenceInReadme(folder) ?? `Licensed under ${license} by ${author?.name ?? author ?? "its authors"}.`);
  for (const text of texts)
    librariesByText.set(text, (librariesByText.get(text) ?? new Set()).add(`${name} ${version}`));
}

const sections = [...librariesByText]
  .map(([text, libraries]) => `${[...libraries].sort().join(", ")}\n\n${text}`)
  .sort();
const introduction = "This package includes code from the libraries below, under their own licences.";
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${[introduction, ...sections].join(`\n\n${"-".repeat(80)}\n`)}\n`);

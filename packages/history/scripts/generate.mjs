// Generates src/generated: a Prisma client for each database, and the migrations as a module.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const PROVIDERS = ["sqlite", "postgresql"];
const schema = readFileSync("../../prisma/schema.prisma", "utf8");
const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
// Generating never runs the schema engine, and naming any existing file stops Prisma from downloading it.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };

mkdirSync("src/generated", { recursive: true });
for (const provider of PROVIDERS) {
  const path = `src/generated/${provider}.prisma`;
  writeFileSync(path, schema.replace('"sqlite"', `"${provider}"`).replace(/(output\s*=).*/, `$1 "./${provider}"`));
  execFileSync(process.execPath, [prisma, "generate", "--no-hints", "--schema", path], { env, stdio: "inherit" });
}

const folder = "../../prisma/migrations";
const migrations = readdirSync(folder)
  .sort()
  .map((name) => ({
    name,
    ...Object.fromEntries(
      PROVIDERS.map((provider) => [provider, readFileSync(join(folder, name, `${provider}.sql`), "utf8")]),
    ),
  }));
writeFileSync("src/generated/migrations.ts", `export const MIGRATIONS = ${JSON.stringify(migrations, null, 2)};\n`);

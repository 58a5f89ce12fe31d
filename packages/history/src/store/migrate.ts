import { SpillwayError } from "@spillway/core/errors";
import { MIGRATIONS } from "../generated/migrations.js";
import type { Database } from "./database.js";

const TRANSACTION = { maxWait: 60_000, timeout: 3_600_000 };

/** Applies the migrations that the database lacks. Several servers may do so at once. */
export async function migrate({ client, provider }: Database): Promise<void> {
  await client.$transaction(async (transaction) => {
    // In PostgreSQL, two concurrent CREATE TABLE IF NOT EXISTS can collide.
    if (provider === "postgresql") await transaction.$executeRaw`SELECT pg_advisory_xact_lock(18080)`;
    await transaction.$executeRaw`CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT NOT NULL PRIMARY KEY)`;
  }, TRANSACTION);
  const applied = (await client.$queryRaw<{ name: string }[]>`SELECT "name" FROM "Migration"`).map(({ name }) => name);
  if (applied.some((name) => !MIGRATIONS.some((migration) => migration.name === name))) {
    throw new SpillwayError(
      "DATABASE_TOO_NEW",
      "A newer Spillway has used this database. Upgrade, or name another with --database.",
    );
  }
  for (const migration of MIGRATIONS.filter(({ name }) => !applied.includes(name))) {
    await client.$transaction(async (transaction) => {
      // Recording the migration first takes the lock: a second server waits here, then finds it done.
      const claimed =
        await transaction.$executeRaw`INSERT INTO "Migration" VALUES (${migration.name}) ON CONFLICT DO NOTHING`;
      if (claimed === 0) return;
      for (const statement of migration[provider].split(/;\s*$/m)) {
        if (statement.trim()) await transaction.$executeRawUnsafe(statement);
      }
    }, TRANSACTION);
  }
}

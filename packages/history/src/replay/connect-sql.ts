import type { SparkSqlStart } from "@spillway/core/events";

/** Spark cuts a long request short, so the closing quote may be missing. */
const QUERY = /^ *query: "(.*?)"?$/m;
const ESCAPE = /(?:\\[0-3][0-7]{2})+|\\(.)/g;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** The SQL of a query that came through Spark Connect, which Spark logs only within the request, as protobuf text. */
export function connectSql({
  description,
  details,
}: Pick<SparkSqlStart, "description" | "details">): string | undefined {
  if (typeof details !== "string" || !String(description).startsWith("Spark Connect - ")) return undefined;
  return QUERY.exec(details)?.[1].replace(ESCAPE, (octets, character?: string) => {
    if (character) return CONTROLS[character] ?? character;
    return Buffer.from(
      octets
        .split("\\")
        .slice(1)
        .map((octal) => Number.parseInt(octal, 8)),
    ).toString();
  });
}

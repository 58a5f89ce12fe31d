import type { NamedFunction } from "./definition.js";
import { aggregateFamilies, scalarFamilies } from "./families.js";
import { javaMethodNames } from "./scalar/java-methods.js";

const INTRODUCTION = `# Functions

<!-- Generated from the function registry. To update it: npx vitest run packages/core/src/expression/functions -u -->

Functions have the meaning that they have in Spark 4.1. Arguments are cast as Spark casts them, so a
string can stand for a number or a date.

| Notation | Meaning |
|---|---|
| \`int?\`, \`int...\` | Optional; any number |
| \`string!\` | Only this type; no other is cast to it |
| \`const int\` | Known when the query is planned |
| \`T\`, \`T[]\` | The common type of the arguments; an array of it |
| \`same\` | The type of the first argument, with a decimal's digits adjusted as needed |
| \`or error\` | Some values raise an error |

## Differences from Spark

- Strings with the collation UNICODE or that of a language, such as \`de_CI\`, can be stored and compared, but not searched, and rows cannot be
  sorted or grouped by them, because Node gives no keys for that. A join on them compares every pair of rows. Such a name cannot have a country,
  and strings with _AI are compared only if they also have _CI.
- A collated string cannot be the key of a map or a PIVOT, and is refused by \`str_to_map\`, \`mode\` and the
  sketches. Two columns with different collations never meet without COLLATE, except in UNION.
- TIME is always available, whatever \`spark.sql.timeType.enabled\` says, and CSV and JSON can hold it.
- \`make_timestamp\` and its kin also take a date and a time in place of the six fields.
- \`from_json\`, \`from_csv\` and \`from_xml\` refuse the options \`comment\`, \`singleVariantColumn\`, \`wildcardColName\`, \`rowValidationXSDPath\`,
  \`charToEscapeQuoteEscaping\` and \`unescapedQuoteHandling\`, and any \`locale\` but English. XML cannot hold a VARIANT, its DTD is never read, and it is nested at most 100 deep.
- Regular expressions use Java's syntax. Unicode blocks, \`\\G\`, \`\\X\` and back-references that ignore case are refused.
  A search that backtracks for more than about 20 million steps raises an error.
- Datetime patterns are read strictly, in English. \`z\` prints only the name of UTC.
- A DOUBLE or FLOAT prints with the fewest digits that identify it, as in Spark on Java 21. Java 17 prints a digit more for some values.
- \`percentile_approx\` is exact. Like \`percentile\`, \`median\` and \`mode\`, it spills to disk, except with OVER, where a frame's distinct values must fit in memory.
- One group's \`collect_list\`, \`collect_set\` or \`listagg\` cannot spill. Past about 100 MB it needs a larger budget, and an error says so.
- \`approx_count_distinct\` can differ from Spark's estimate above a few hundred values.
- \`rand\` and \`randn\` give Spark's numbers for the same seed and partition. Seeded \`uuid\` and \`shuffle\` repeat, but differ from Spark's.
- The \`hll_\`, \`theta_\`, \`kll_\` and \`count_min_\` sketches and the bitmaps have Spark's formats, so either program reads what the other stored.
  The estimates of a large HLL or KLL sketch that is built here differ from Spark's within their error. The sketch of
  \`approx_top_k_accumulate\` has a format of its own. Ties in \`approx_top_k\` and \`histogram_numeric\` go to the lesser value.
- A few calls that Spark refuses for their types are accepted, such as \`array_union\` of INT and DECIMAL arrays.
- In ANSI mode, \`date_add\`, \`date_sub\` and \`from_unixtime\` raise an error where the result overflows. Spark wraps around in either mode.
- A function that must decode a string replaces bytes that are not UTF-8 with U+FFFD.
- A function takes at most 20,000 arguments (IN and CASE take more), and builds strings of at most 2^28 characters and arrays of at most 2^24 elements.
`;

const MISSING = `## What Spark has and Spillway lacks

| Functions | Reason |
|---|---|
| \`from_avro\`, \`to_avro\`, \`schema_of_avro\`, \`from_protobuf\`, \`to_protobuf\` | Spark itself runs them only with extra JAR files. |
| \`st_asbinary\`, \`st_geogfromwkb\`, \`st_geomfromwkb\`, \`st_setsrid\`, \`st_srid\` | They need the spatial types, which Spark 4.1 switches off. |
| \`python_worker_logs\` | There are no Python workers. |
| \`reflect\`, for other methods than those below | There is no JVM. |
`;

function javaMethodList(): string {
  const owners = new Map<string, string[]>();
  for (const name of javaMethodNames()) {
    const dot = name.lastIndexOf(".");
    owners.set(name.slice(0, dot), [...(owners.get(name.slice(0, dot)) ?? []), `\`${name.slice(dot + 1)}\``]);
  }
  const rows = [...owners].map(([owner, methods]) => `| \`${owner}\` | ${methods.join(", ")} |`);
  return `| Class | Methods that \`reflect\` has |\n|---|---|\n${rows.join("\n")}

\`URLEncoder\` writes only UTF-8, and \`currentTimeMillis\` gives the start of the query.
`;
}

function row({ signature = "", aliases = [] }: NamedFunction): string {
  const code = (text: string) => `\`${text.replaceAll("|", "\\|")}\``;
  const [call, result] = signature.split(" -> ");
  return `| ${code(call)} | ${code(result)} | ${aliases.map(code).join(", ")} |`;
}

/** The text of docs/functions.md. */
export function functionReference(): string {
  const families: [string, NamedFunction[]][] = Object.entries({ ...scalarFamilies(), ...aggregateFamilies() });
  const sections = families.flatMap(([title, definitions]) => {
    const rows = definitions.filter(({ name, signature }) => signature && !name.startsWith("_")).map(row);
    if (rows.length === 0) return [];
    return `## ${title}\n\n| Function | Result | Other names |\n|---|---|---|\n${rows.sort().join("\n")}\n`;
  });
  return [INTRODUCTION, MISSING, javaMethodList(), ...sections].join("\n");
}

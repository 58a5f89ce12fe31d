import { literalExpr } from "../../../base/plan/expression.js";
import { arrayOf, COLLATIONS, STRING, structOf } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { emitted, literalValue, prepared, rewrite, text } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { comparingFunctions } from "./comparing.js";
import { BINARY_COLLATION, collatedString, keyOfValue } from "./keys.js";
import { searchingFunctions } from "./searching.js";

const COLUMNS = "CATALOG SCHEMA NAME LANGUAGE COUNTRY ACCENT_SENSITIVITY CASE_SENSITIVITY PAD_ATTRIBUTE ICU_VERSION";

/** The rows of the table function `collations`. */
function collationList() {
  const type = arrayOf(structOf(Object.fromEntries(COLUMNS.split(" ").map((column) => [column, STRING]))));
  const rows = [BINARY_COLLATION, ...COLLATIONS].map((name) => {
    const letters = name.includes("LCASE") ? "CASE_INSENSITIVE" : "CASE_SENSITIVE";
    return [
      "SYSTEM",
      "BUILTIN",
      name,
      null,
      null,
      "ACCENT_SENSITIVE",
      letters,
      name.endsWith("RTRIM") ? "RTRIM" : "NO_PAD",
      null,
    ];
  });
  return literalExpr(rows, type);
}

export function collationFunctions(): ScalarFunction[] {
  return [
    emitted(
      "collate(string!, const string) -> string",
      (code, { type, args }) => ({ ...code.evaluate(args[0]), type }),
      {
        returns: ([, name]) => collatedString(String(literalValue(name))),
      },
    ),
    rewrite("collation(string!) -> string", ([{ type }]) =>
      text(`SYSTEM.BUILTIN.${(type.kind === "string" && type.collation) || BINARY_COLLATION}`),
    ),
    ...searchingFunctions(),
    ...comparingFunctions(),
    rewrite("_collations() -> array", collationList),
    prepared(
      "_collation_key(any) -> T",
      ({ args: [{ type }] }) =>
        (value: Value) =>
          keyOfValue(type, value),
    ),
  ];
}

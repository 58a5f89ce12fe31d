/** The three functions that JSON, CSV and XML each have: one reads a text, one writes it, and one gives its schema. */

import { unsupported } from "../../../base/errors.js";
import type { Expr } from "../../../base/plan/expression.js";
import type { DataType } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { fail, mismatch, quoted, sqlName } from "../../../base/value-errors.js";
import { literalValue, zoned } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { typeText } from "./inferred-types.js";
import { DocumentOptions, withOptionsAt } from "./options.js";

/** Gives undefined for a text of which nothing can be read. It calls `onMisfit` when only some of it can. */
export type DocumentReader = (text: string, onMisfit: () => void) => Value | undefined;

type PrepareReader = (type: DataType, options: DocumentOptions) => DocumentReader;

export function malformed(text: string, problem: string): never {
  return fail("MALFORMED_RECORD_IN_PARSING", `${quoted(text)} ${problem}.`);
}

/** Applies the `mode` option, and fills the column that `columnNameOfCorruptRecord` names. */
function recordReader(type: DataType, options: DocumentOptions, prepare: PrepareReader): (text: string) => Value {
  const mode = options.text("mode")?.toUpperCase();
  if (mode === "DROPMALFORMED") fail("PARSE_MODE_UNSUPPORTED", "The mode must be PERMISSIVE or FAILFAST.");
  const all = type.kind === "struct" ? type.fields : [];
  const corruptName = options.text("columnNameOfCorruptRecord") ?? "_corrupt_record";
  const corruptAt = all.findIndex(({ name }) => name === corruptName);
  if (corruptAt >= 0 && all[corruptAt].type.kind !== "string") {
    fail("INVALID_CORRUPT_RECORD_TYPE", `The column ${corruptName} must be a string.`);
  }
  const fields = all.filter((_, index) => index !== corruptAt);
  const read = prepare(type.kind === "struct" ? { ...type, fields } : type, options);
  let fits = true;
  const onMisfit = () => {
    fits = false;
  };
  return (text) => {
    fits = true;
    let value = read(text, onMisfit);
    if (value === undefined) {
      fits = false;
      value = type.kind === "struct" ? fields.map(() => null) : null;
    }
    if (!fits && mode === "FAILFAST") malformed(text, `does not fit ${sqlName(type)}`);
    return corruptAt < 0 || value === null ? value : (value as Value[]).toSpliced(corruptAt, 0, fits ? null : text);
  };
}

/** @param checkSchema Raises an error for a type that the format cannot be read into. */
export function readingFunction(
  name: string,
  checkSchema: (type: DataType) => void,
  prepare: PrepareReader,
): ScalarFunction {
  const returns = ([, { type }]: readonly Expr[]) => {
    checkSchema(type);
    return type;
  };
  const definition = zoned(
    `${name}(string!, any, any?) -> struct or error`,
    (zone, { type, args }) => {
      const read = recordReader(type, DocumentOptions.ofArgument(zone, args[2]), prepare);
      return (text: string | null) => (text === null ? null : read(text));
    },
    { acceptsNull: true, adjust: withOptionsAt(name, 2), returns },
  );
  return { ...definition, schemaArgument: 1 };
}

export function writingFunction(
  name: string,
  inputs: string,
  prepare: (type: DataType, options: DocumentOptions) => (value: never) => string | null,
): ScalarFunction {
  return zoned(
    `${name}(${inputs}, any?) -> string or error`,
    (zone, { args }) => prepare(args[0].type, DocumentOptions.ofArgument(zone, args[1])),
    { adjust: withOptionsAt(name, 1) },
  );
}

export function schemaFunction(
  name: string,
  infer: (text: string, options: DocumentOptions) => DataType,
): ScalarFunction {
  return zoned(
    `${name}(const string!, any?) -> string or error`,
    (zone, { args }) =>
      (text: string) =>
        typeText(infer(text, DocumentOptions.ofArgument(zone, args[1]))),
    {
      adjust(args, context) {
        if (literalValue(args[0]) === null) mismatch(`The text that \`${name}\` is given cannot be NULL.`);
        if (context.modes.timestampNtz) throw unsupported(`\`${name}\`, while TIMESTAMP means TIMESTAMP_NTZ,`);
        return withOptionsAt(name, 1)(args, context);
      },
    },
  );
}

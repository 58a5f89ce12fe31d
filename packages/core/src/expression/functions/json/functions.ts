import { type DataType, isNested, STRING } from "../../../base/types/data-type.js";
import { someType } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { mismatch } from "../../../base/value-errors.js";
import { OwnValue } from "../../codegen/emitter.js";
import { type Options, plain } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import {
  type DocumentReader,
  malformed,
  readingFunction,
  schemaFunction,
  writingFunction,
} from "../documents/declare.js";
import type { DocumentOptions } from "../documents/options.js";
import { remembered } from "../remembered.js";
import { bytesOf } from "../scalar/comparison.js";
import { parsePath, type Step, selectText } from "./path.js";
import { PathFinder } from "./path-finder.js";
import { jsonSchema } from "./schema.js";
import { type JsonDialect, parseJson } from "./tree.js";
import { jsonReader, jsonWriter, prettyJson } from "./values.js";

function dialectOf(options: DocumentOptions): JsonDialect {
  return {
    allowSingleQuotes: options.flag("allowSingleQuotes", true),
    allowNonNumericNumbers: options.flag("allowNonNumericNumbers", true),
    allowUnquotedControlChars: options.flag("allowUnquotedControlChars"),
    allowComments: options.flag("allowComments"),
    allowUnquotedFieldNames: options.flag("allowUnquotedFieldNames"),
    allowNumericLeadingZeros: options.flag("allowNumericLeadingZeros"),
    allowBackslashEscapingAnyCharacter: options.flag("allowBackslashEscapingAnyCharacter"),
  };
}

function documentReader(type: DataType, options: DocumentOptions): DocumentReader {
  const dialect = dialectOf(options);
  const read = jsonReader(type, options);
  const wrapsObjects = type.kind === "array" && type.element.kind === "struct";
  return (text, onMisfit) => {
    if (text.trim() === "") return null;
    const json = parseJson(text, dialect);
    if (!json || (json.kind === "null" && type.kind !== "variant")) return undefined;
    return read(wrapsObjects && json.kind === "object" ? { kind: "array", items: [json] } : json, onMisfit);
  };
}

function documentWriter(type: DataType, options: DocumentOptions): (value: Value) => string {
  const write = jsonWriter(type, options);
  return options.flag("pretty") ? (value) => prettyJson(write(value)) : write;
}

function checkSchema(type: DataType): void {
  const hasOtherKeys = someType(type, (inner) => inner.kind === "map" && inner.key.kind !== "string");
  if (hasOtherKeys || !(isNested(type) || type.kind === "variant")) {
    mismatch("The schema of `from_json` must be a struct, an array, a map with string keys or a variant.");
  }
}

function ownFinder(steps: readonly (string | number)[]): OwnValue {
  return new OwnValue(() => new PathFinder(steps));
}

/** For a literal path of keys and indexes. */
function finding(parse: (path: string) => Step[] | false): Options["shortcut"] {
  return (code, [json], { args: [, path] }) => {
    const steps = path.kind === "literal" && parse(String(path.value));
    if (!steps || steps.length === 0 || !steps.every((step) => step !== null)) return undefined;
    const finder = code.bind(ownFinder(steps));
    const write = (out: string) => code.line(`if (${finder}.isFound) ${finder}.write(${out});`);
    return {
      when: `${finder}.search(${bytesOf(json)})`,
      result: () => ({ ...code.written(STRING, write), isNull: `!${finder}.isFound` }),
    };
  };
}

export function jsonFunctions(): ScalarFunction[] {
  const stepsOf = remembered(parsePath);
  return [
    plain(
      "get_json_object(string!, string!) -> string",
      (text: string, path: string) => {
        const steps = stepsOf(path);
        const json = steps && parseJson(text);
        return json ? selectText(json, steps) : null;
      },
      { shortcut: finding(parsePath) },
    ),
    // One column of json_tuple, whose keys are names and not paths.
    plain(
      "_json_member(string, string) -> string",
      (text: string, key: string) => {
        const json = parseJson(text);
        return json ? selectText(json, [key]) : null;
      },
      { shortcut: finding((key) => [key]) },
    ),
    plain("json_array_length(string!) -> int", (text: string) => {
      const json = parseJson(text);
      return json?.kind === "array" ? json.items.length : null;
    }),
    plain("json_object_keys(string!) -> array<string>", (text: string) => {
      const json = parseJson(text);
      return json?.kind === "object" ? json.members.map(([key]) => key) : null;
    }),
    schemaFunction("schema_of_json", (text, options) =>
      jsonSchema(parseJson(text, dialectOf(options)) ?? malformed(text, "is not JSON"), options),
    ),
    writingFunction("to_json", "struct|array|map|variant", documentWriter),
    readingFunction("from_json", checkSchema, documentReader),
  ];
}

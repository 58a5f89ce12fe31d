/** The commonest string functions, which work on bytes and make no JS string. */

import type { CallExpr, Expr } from "../../../base/plan/expression.js";
import { arrayOf, BOOLEAN, INT, STRING } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { equalBytes } from "../../../data/columns/bytes.js";
import { type Emitter, NEVER, type Operand, operand } from "../../codegen/emitter.js";
import { castTo } from "../casts/cast.js";
import { unify } from "../casts/coercion.js";
import { emitBoxed, emitted, integer, rewrite, strict } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { bindArguments } from "../signature.js";
import { CaseChanger } from "../text/case-changer.js";
import { joinElements } from "../text/join.js";
import { LikePattern } from "../text/like-pattern.js";
import { findBytes, type PartQuery } from "../text/search.js";
import { countCharacters, countCharactersByWords, skipBackward, skipForward } from "../text/utf8.js";
import { bytesOf } from "./comparison.js";

const SPACE = 0x20;

function slice(input: Operand, start: string, end: string): Operand {
  return operand(input.type, input.value, NEVER, start, end);
}

export function lengthSource(code: Emitter, input: Operand): string {
  if (input.type.kind === "binary") return `(${input.end} - ${input.start})`;
  const view = code.viewOf(input);
  if (view) return `${code.bind(countCharactersByWords)}(${view}, ${input.start}, ${input.end})`;
  return `${code.bind(countCharacters)}(${bytesOf(input)})`;
}

/** Source for the position that is `characters` after `from` in the operand, or its end. */
export function emitSkip(code: Emitter, { type, value, end }: Operand, from: string, characters: string): string {
  return type.kind === "binary"
    ? `Math.min(${end}, ${from} + Math.max(0, ${characters}))`
    : `${code.bind(skipForward)}(${value}, ${from}, ${end}, ${characters})`;
}

function emitSubstring(code: Emitter, [input, { value: position }, count]: Operand[]): Operand {
  const { end } = input;
  const skip = (from: string, characters: string) => emitSkip(code, input, from, characters);
  // A position before the first character uses up some of the count.
  const first = code.constant(
    `${position} < 0 ? ${lengthSource(code, input)} + ${position} : Math.max(0, ${position} - 1)`,
  );
  const start = code.constant(skip(input.start, first));
  return slice(input, start, count ? code.constant(skip(start, `${count.value} + Math.min(0, ${first})`)) : end);
}

/** A chain of `||` is written in one go, so that its first parts are not copied again for each later one. */
function partsOfConcat(expr: Expr): Expr[] {
  return expr.kind === "call" && expr.name === "concat" ? expr.args.flatMap(partsOfConcat) : [expr];
}

function emitConcat(code: Emitter, call: CallExpr): Operand {
  if (call.type.kind === "array") return emitBoxed(code, call, (...arrays: Value[][]) => arrays.flat());
  return code.strict({ ...call, args: partsOfConcat(call) }, (parts) =>
    code.written(call.type, (out) => {
      for (const part of parts) {
        const view = code.viewOf(part);
        code.line(
          view ? `${out}.appendRange(${view}, ${part.start}, ${part.end});` : `${out}.append(${bytesOf(part)});`,
        );
      }
    }),
  );
}

/** Arrays give their elements, and nulls are left out. The result's `isNull` says whether nothing was joined. */
export function emitJoin(code: Emitter, [separator, ...parts]: Operand[]): Operand {
  const isFirst = code.name("isFirst");
  code.line(`let ${isFirst} = true;`);
  const joined = code.written(separator.type, (out) => {
    for (const part of parts) {
      code.unless(part.isNull, () => {
        if (part.type.kind === "array") {
          const array = `${part.value}, ${part.start}`;
          code.line(`${isFirst} = ${code.bind(joinElements)}(${out}, ${array}, ${bytesOf(separator)}, ${isFirst});`);
        } else {
          code.line(`if (${isFirst}) ${isFirst} = false; else ${out}.append(${bytesOf(separator)});`);
          code.line(`${out}.append(${bytesOf(part)});`);
        }
      });
    }
  });
  return { ...joined, isNull: isFirst };
}

function emitConcatWithSeparator(code: Emitter, call: CallExpr): Operand {
  const [first, ...rest] = call.args;
  return code.strict({ ...call, args: [first] }, ([separator]) => ({
    ...emitJoin(code, [separator, ...rest.map((arg) => code.evaluate(arg))]),
    isNull: NEVER,
  }));
}

function concatenable(args: Expr[], context: FunctionContext): Expr[] {
  if (args.some((arg) => arg.type.kind === "array" || arg.type.kind === "map" || arg.type.kind === "struct")) {
    return unify("concat", bindArguments("concat(array!...)", args, context).args, context);
  }
  return bytesOrStrings(args, context);
}

/** Binary when all are, otherwise strings. */
export function bytesOrStrings(args: Expr[], context: FunctionContext): Expr[] {
  return args.every((arg) => arg.type.kind === "binary") ? args : args.map((arg) => castTo(arg, STRING, context));
}

function caseChanger(change: (text: string) => string) {
  const changer = new CaseChanger(change);
  return (code: Emitter, [input]: Operand[]) =>
    code.written(STRING, (out) => code.line(`${code.bind(changer)}.write(${out}, ${bytesOf(input)});`));
}

function trimCharacters(value: string, characters: string, leading: boolean, trailing: boolean): string {
  const unwanted = new Set(characters);
  const all = [...value];
  const isKept = (character: string) => !unwanted.has(character);
  const start = leading ? all.findIndex(isKept) : 0;
  return start < 0 ? "" : all.slice(start, trailing ? all.findLastIndex(isKept) + 1 : all.length).join("");
}

/** With two arguments, the characters to remove come first. */
function trimmer(name: string, leading: boolean, trailing: boolean): ScalarFunction {
  return emitted(`${name}(string, string?) -> string`, (code, call) => {
    if (call.args.length > 1) {
      return emitBoxed(code, call, (characters: string, value: string) =>
        trimCharacters(value, characters, leading, trailing),
      );
    }
    return code.strict(call, ([input]) => {
      const [start, end] = [code.name("start"), code.name("end")];
      code.line(`let ${start} = ${input.start}, ${end} = ${input.end};`);
      if (leading) code.line(`while (${start} < ${end} && ${input.value}[${start}] === ${SPACE}) ${start}++;`);
      if (trailing) code.line(`while (${start} < ${end} && ${input.value}[${end} - 1] === ${SPACE}) ${end}--;`);
      return slice(input, start, end);
    });
  });
}

type BytesTest = PartQuery<boolean>;

const startsWith: BytesTest = (bytes, start, end, part, partStart, partEnd) =>
  equalBytes(bytes, start, Math.min(end, start + partEnd - partStart), part, partStart, partEnd);

const endsWith: BytesTest = (bytes, start, end, part, partStart, partEnd) =>
  equalBytes(bytes, Math.max(start, end - partEnd + partStart), end, part, partStart, partEnd);

const MAX_SKIPPING_CHARACTERS = 32;

const contains: BytesTest = (bytes, start, end, part, partStart, partEnd) =>
  findBytes(bytes, start, end, part, partStart, partEnd) >= 0;

function emitTest(code: Emitter, test: BytesTest, [whole, part]: Operand[]): Operand {
  return operand(BOOLEAN, code.constant(`${code.bind(test)}(${bytesOf(whole)}, ${bytesOf(part)})`));
}

/** A short literal is searched for as LIKE does, which skips ahead. */
function emitContains(code: Emitter, args: Operand[], { args: [, part] }: CallExpr): Operand {
  const text = part.kind === "literal" ? part.value : null;
  if (typeof text !== "string" || text.length > MAX_SKIPPING_CHARACTERS) return emitTest(code, contains, args);
  const pattern = new LikePattern(`%${text.replace(/[%_\\]/g, "\\$&")}%`, "\\");
  return operand(BOOLEAN, code.constant(`${code.bind(pattern)}.matches(${bytesOf(args[0])})`));
}

function bytesTest(name: string, test: BytesTest): ScalarFunction {
  return strict(`${name}(string|binary, string|binary) -> boolean`, (code, args) => emitTest(code, test, args));
}

export function stringByteFunctions(): ScalarFunction[] {
  return [
    strict("length(string|binary) -> int", (code, [input]) => operand(INT, code.constant(lengthSource(code, input))), {
      aliases: ["len", "char_length", "character_length"],
    }),
    strict("octet_length(string|binary) -> int", (_, [{ start, end }]) => operand(INT, `(${end} - ${start})`)),
    strict("bit_length(string|binary) -> int", (_, [{ start, end }]) => operand(INT, `((${end} - ${start}) << 3)`)),
    strict("substring(string|binary, int, int?) -> same", emitSubstring, {
      aliases: ["substr"],
      displayDefaults: ["", "", "2147483647"],
    }),
    rewrite("left(string|binary, int) -> same", ([value, count], build) =>
      build("substring", value, integer(1), count),
    ),
    strict("right(string, int) -> string", (code, [input, count]) =>
      slice(input, code.constant(`${code.bind(skipBackward)}(${bytesOf(input)}, ${count.value})`), input.end),
    ),
    emitted("concat(any...) -> same", emitConcat, {
      aliases: ["||"],
      adjust: concatenable,
      returns: (args) => args[0]?.type ?? STRING,
    }),
    emitted("concat_ws(string, string|array...) -> string", emitConcatWithSeparator, {
      acceptsNull: true,
      adjust: (args, context) =>
        args.map((arg) => castTo(arg, arg.type.kind === "array" ? arrayOf(STRING) : STRING, context)),
    }),
    strict("_join(string|binary, array) -> same", emitJoin),
    strict(
      "upper(string) -> string",
      caseChanger((value) => value.toUpperCase()),
      { aliases: ["ucase"] },
    ),
    strict(
      "lower(string) -> string",
      caseChanger((value) => value.toLowerCase()),
      { aliases: ["lcase"] },
    ),
    trimmer("trim", true, true),
    trimmer("ltrim", true, false),
    trimmer("rtrim", false, true),
    rewrite("btrim(string, string?) -> string", (args, build) => build("trim", ...args.toReversed())),
    bytesTest("startswith", startsWith),
    bytesTest("endswith", endsWith),
    strict("contains(string|binary, string|binary) -> boolean", emitContains),
  ];
}

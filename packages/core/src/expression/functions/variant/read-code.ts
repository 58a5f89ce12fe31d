/** Generated code that reads a variant, or a part of one, where its bytes lie. */
import type { CallExpr, Expr, LiteralExpr } from "../../../base/plan/expression.js";
import type { DataType } from "../../../base/types/data-type.js";
import { fail, quoted } from "../../../base/value-errors.js";
import { type CastMode, fromVariant } from "../../../data/casts/convert.js";
import { decodeVariantAt, type VariantPath } from "../../../data/variant/decode.js";
import { writeVariant } from "../../../data/variant/encode.js";
import { anyNull, type Emitter, type Operand } from "../../codegen/emitter.js";
import { remembered } from "../remembered.js";

const PATH_STEP = /\[(\d+)\]|\.([^.[]*)|\['([^']*)'\]|\["([^"]*)"\]/gy;
const WHOLE: VariantPath = [];

function parsePath(path: string): VariantPath {
  const matches = [...path.slice(1).matchAll(PATH_STEP)];
  if (path[0] !== "$" || matches.reduce((length, [text]) => length + text.length, 1) < path.length) {
    fail("INVALID_VARIANT_GET_PATH", `${quoted(path)} is not a path such as $.key[0]['other key'].`);
  }
  return matches.map(([, index, key, single, double]) =>
    index ? Number(index) : Buffer.from(key ?? single ?? double),
  );
}

/** Names the decoded part that a call of `variant_get` asks for, which is undefined if there is none. */
function emitPart(code: Emitter, { args }: CallExpr): string {
  const [variant, path] = [code.evaluate(args[0]), code.evaluate(args[1])];
  const text = args[1].kind === "literal" ? code.bind(args[1].value) : code.box(path);
  return emitDecoded(code, variant, `${code.bind(remembered(parsePath))}(${text})`, anyNull([variant, path]));
}

function emitDecoded(code: Emitter, { value, start, end }: Operand, steps: string, isNull: string): string {
  return code.constant(`${isNull} ? undefined : ${code.bind(decodeVariantAt)}(${value}, ${start}, ${end}, ${steps})`);
}

function emitAs(code: Emitter, decoded: string, type: DataType, timeZone: string, mode: CastMode): Operand {
  const result = code.declare(type, true);
  code.block(`if (${decoded} !== undefined)`, () => {
    const converted =
      type.kind === "variant"
        ? code.written(type, (out) => code.line(`${code.bind(writeVariant)}(${out}, ${decoded});`))
        : code.unbox(type, `${code.bind(fromVariant(type, timeZone, mode))}(${decoded})`, true);
    code.assign(result, converted);
  });
  return result;
}

/** The arguments are the variant, the path, a NULL of the wanted type if one was named, and the time zone. */
export function emitVariantGet(code: Emitter, call: CallExpr, mode: CastMode): Operand {
  const timeZone = (call.args.at(-1) as LiteralExpr).value as string;
  return emitAs(code, emitPart(code, call), call.type, timeZone, mode);
}

/** In a cast of a part, such as `v:price::int`, the part is not encoded as a variant of its own on the way. */
export function emitVariantCast(code: Emitter, value: Expr, to: DataType, timeZone: string, mode: CastMode): Operand {
  if (value.kind === "call" && value.name === "variant_get" && code.context.fastPaths.take("function-shortcut")) {
    return emitAs(code, emitPart(code, value), to, timeZone, mode);
  }
  const input = code.evaluate(value);
  return emitAs(code, emitDecoded(code, input, code.bind(WHOLE), input.isNull), to, timeZone, mode);
}

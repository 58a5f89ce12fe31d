import { type CallExpr, callExpr, type Expr } from "../../../base/plan/expression.js";
import { BOOLEAN, STRING } from "../../../base/types/data-type.js";
import { fail, orNull } from "../../../base/value-errors.js";
import { type Emitter, type Operand, OwnValue, operand } from "../../codegen/emitter.js";
import { emitted, infix, literalValue } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { remembered } from "../remembered.js";
import { LikePattern } from "../text/like-pattern.js";
import { LikeSieve } from "../text/like-sieve.js";
import { bytesOf } from "./comparison.js";

function compilerFor({ name, args }: CallExpr): (pattern: string) => LikePattern {
  const escapeCharacter = args.length > 2 ? (literalValue(args[2]) as string) : "\\";
  return (pattern) => new LikePattern(name === "ilike" ? pattern.toLowerCase() : pattern, escapeCharacter);
}

/** The pattern, when it is a valid literal. An invalid one must not fail until a row reaches it. */
function literalPattern(call: CallExpr): LikePattern | null {
  const pattern = call.args[1];
  if (pattern.kind !== "literal" || pattern.value === null) return null;
  return orNull(() => compilerFor(call)(pattern.value as string));
}

function emitLike(code: Emitter, call: CallExpr): Operand {
  const [value, pattern] = call.args;
  const subject = call.name === "ilike" ? callExpr("lower", STRING, value) : value;
  const known = literalPattern(call);
  return code.strict({ ...call, args: known ? [subject] : [subject, pattern] }, ([input, source]) => {
    const matcher = known ? code.bind(known) : `${code.bind(remembered(compilerFor(call)))}(${code.box(source)})`;
    const matches = `${matcher}.matches(${bytesOf(input)})`;
    const part = subject.kind === "column" ? known?.searchedPart : undefined;
    if (!part?.length || !code.context.fastPaths.take("like-sieve")) return operand(BOOLEAN, code.constant(matches));
    const sieve = code.hoist(`${code.bind(new OwnValue(() => new LikeSieve(part)))}.restart()`);
    return operand(BOOLEAN, code.constant(`!${sieve}.rulesOut(${bytesOf(input)}) && ${matches}`));
  });
}

function checkEscape(args: Expr[]): Expr[] {
  if (args.length > 2 && (literalValue(args[2]) as string | null)?.length !== 1) {
    fail("INVALID_ESCAPE_CHAR", "An escape must be one character.");
  }
  return args;
}

export function likeFunctions(): ScalarFunction[] {
  return ["like", "ilike"].map((name) =>
    emitted(`${name}(string, string, const string?) -> boolean or error`, emitLike, {
      adjust: checkEscape,
      format: ([value, pattern, escaped]) => infix(name)([value, escaped ? `${pattern} ESCAPE ${escaped}` : pattern]),
      canFail: (call) => literalPattern(call) === null,
    }),
  );
}

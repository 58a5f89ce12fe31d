/** Ways to define a scalar function from a signature (see `signature.ts`), from the fastest to the simplest. */

import { unsupported } from "../../base/errors.js";
import {
  type CallExpr,
  type Expr,
  type LambdaExpr,
  type LiteralExpr,
  literalExpr,
} from "../../base/plan/expression.js";
import { BOOLEAN, type DataType, INT, STRING } from "../../base/types/data-type.js";
import type { Value } from "../../base/types/value.js";
import { type TimeZone, timeZoneOf, UTC } from "../../data/time/time-zone.js";
import { type Emitter, type KernelContext, NEVER, type Operand, OwnValue } from "../codegen/emitter.js";
import type { ScalarTraits } from "../codegen/traits.js";
import type { FunctionContext, ScalarFunction } from "./definition.js";
import { resolveFunction } from "./resolve.js";
import { emitEither, type Shortcut } from "./shortcut.js";
import { bindArguments, nameIn, resultType } from "./signature.js";
import { TextWindow } from "./text/text-window.js";

export interface Options extends ScalarTraits, Pick<ScalarFunction, "aliases" | "parameters" | "lambdaParameters"> {
  /** Outside ANSI mode, the function gives null where it would raise an error about its input. */
  readonly nullUnlessAnsi?: boolean;
  /** Changes or further checks the arguments, once they fit the signature. */
  adjust?(args: Expr[], context: FunctionContext): Expr[];
  /** The result type, where the signature cannot say it. */
  returns?(args: readonly Expr[], context: FunctionContext): DataType;
  /** Null arguments reach the implementation instead of making the result null. */
  readonly acceptsNull?: boolean;
  /** For a function on `Value`s: quicker code for most rows. The zone is UTC unless the function is `zoned`. */
  shortcut?(code: Emitter, args: readonly Operand[], call: CallExpr, zone: TimeZone): Shortcut | undefined;
}

export type Implementation = (...values: never[]) => Value;

/** A function that generates all its own code. */
export function emitted(signature: string, emit: ScalarFunction["emit"], options: Options = {}): ScalarFunction {
  const name = nameIn(signature);
  const { adjust, returns, acceptsNull, nullUnlessAnsi, shortcut: _, ...traits } = options;
  return {
    propagatesNull: !acceptsNull && !options.lambdaParameters,
    ...traits,
    name,
    signature,
    canFail: options.canFail ?? (() => signature.endsWith(" or error")),
    resolve(given, context) {
      const bound = bindArguments(signature, given, context);
      const args = adjust?.(bound.args, context) ?? bound.args;
      const type = returns?.(args, context) ?? resultType(signature, { ...bound, args });
      const call: Expr = { kind: "call", name, args, type };
      return nullUnlessAnsi && !context.modes.ansi ? tried(call) : call;
    },
    emit,
  };
}

/** A function that generates code for arguments that are not null. */
export function strict(
  signature: string,
  compute: (code: Emitter, args: Operand[], call: CallExpr) => Operand,
  options?: Options,
): ScalarFunction {
  return emitted(signature, (code, call) => code.strict(call, (args) => compute(code, args, call)), options);
}

/** Generates a lambda as a JS function on `Value`s, and returns its name. */
function emitLambda(code: Emitter, lambda: LambdaExpr): string {
  const name = code.name("lambda");
  const parameters = lambda.parameters.map(() => code.name("parameter"));
  code.block(`const ${name} = (${parameters.join(", ")}) =>`, () => {
    const mark = code.constant(`${code.scratch}.length`);
    const args = lambda.parameters.map(({ type }, index) => code.unbox(type, parameters[index], true));
    const result = code.constant(code.box(code.apply(lambda, args)));
    code.line(`${code.scratch}.length = ${mark};`);
    code.line(`return ${result};`);
  });
  return name;
}

/** Well below what V8 can pass on its stack. */
const MAX_ARGUMENTS = 20_000;

export function checkArgumentCount(call: CallExpr): void {
  if (call.args.length > MAX_ARGUMENTS) throw unsupported(`\`${call.name}\` with over ${MAX_ARGUMENTS} arguments`);
}

/** `box` for a value that is dropped soon, which is quicker for a column of strings. */
function boxBriefly(code: Emitter, arg: Expr, input: Operand): string {
  if (arg.kind !== "column" || arg.type.kind !== "string") return code.box(input);
  const window = code.hoist(`${code.bind(new OwnValue(createWindow))}.reset()`);
  const text = `${window}.decode(${input.value}, ${code.view(arg.id)}, ${input.start}, ${input.end})`;
  return input.isNull === NEVER ? text : `(${input.isNull} ? null : ${text})`;
}

const createWindow = () => new TextWindow();

/** Generates a call of `run` on the values of the arguments. */
export function emitBoxed(
  code: Emitter,
  call: CallExpr,
  run: Implementation,
  { acceptsNull, shortcut }: Options = {},
  zone = UTC,
): Operand {
  checkArgumentCount(call);
  const eager = call.args.filter((arg) => arg.kind !== "lambda");
  const invoke = (operands: readonly Operand[]) => {
    let next = 0;
    const values = call.args.map((arg) => {
      if (arg.kind === "lambda") return emitLambda(code, arg);
      const input = operands[next++];
      return arg.kind === "literal" ? code.bind(arg.value) : boxBriefly(code, arg, input);
    });
    return code.unbox(call.type, `${code.bind(run)}(${values.join(", ")})`, true);
  };
  const compute = (operands: readonly Operand[]) =>
    emitEither(code, call.type, shortcut?.(code, operands, call, zone), () => invoke(operands));
  return acceptsNull ? compute(eager.map((arg) => code.evaluate(arg))) : code.strict({ ...call, args: eager }, compute);
}

/** A function on `Value`s whose implementation depends on the call's types, or keeps state. */
export function prepared(
  signature: string,
  prepare: (call: CallExpr, task: KernelContext) => Implementation,
  options: Options = {},
): ScalarFunction {
  const emit = (code: Emitter, call: CallExpr) => emitBoxed(code, call, prepare(call, code.context), options);
  return { ...emitted(signature, emit, options), isCostly: true };
}

/** A function on `Value`s. It must not change its arguments. */
export function plain(signature: string, run: Implementation, options?: Options): ScalarFunction {
  return prepared(signature, () => run, options);
}

/** A function on `Value`s that needs the session's time zone, which its calls carry as a last argument. */
export function zoned(
  signature: string,
  prepare: (zone: TimeZone, call: CallExpr) => Implementation,
  options: Options = {},
): ScalarFunction {
  const emit = (code: Emitter, call: CallExpr) => {
    const own = { ...call, args: call.args.slice(0, -1) };
    const zone = timeZoneOf(literalValue(call.args[own.args.length]) as string);
    return emitBoxed(code, own, prepare(zone, own), options, zone);
  };
  return emitted(signature, emit, {
    ...options,
    adjust: (args, context) => [...(options.adjust?.(args, context) ?? args), text(context.timeZone)],
  });
}

/** Resolves a call inside a rewrite. */
export type Build = (name: string, ...args: readonly Expr[]) => Expr;

export function builder(context: FunctionContext): Build {
  return (name, ...args) => resolveFunction(name, args, context);
}

/** A function that is written in terms of others. */
export function rewrite(
  signature: string,
  expand: (args: Expr[], build: Build, context: FunctionContext) => Expr,
  aliases?: readonly string[],
): ScalarFunction {
  return {
    name: nameIn(signature),
    signature,
    aliases,
    resolve: (args, context) => expand(bindArguments(signature, args, context).args, builder(context), context),
  };
}

/** `call` with errors of its own turned into null. Errors in its arguments are still raised. */
export function tried(call: Expr): Expr {
  if (call.kind !== "call" || call.name === "_try") return call;
  return { ...call, name: "_try", args: [text(call.name), ...call.args] };
}

/** The value of an argument that resolution made a literal. */
export function literalValue(arg: Expr): Value {
  return (arg as LiteralExpr).value;
}

export function text(value: string): LiteralExpr {
  return literalExpr(value, STRING);
}

export function integer(value: number): LiteralExpr {
  return literalExpr(value, INT);
}

export function truth(value: boolean): LiteralExpr {
  return literalExpr(value, BOOLEAN);
}

/** The `format` of an operator that stands between its arguments. */
export function infix(operator: string): (args: readonly string[]) => string {
  return (args) => `(${args.join(` ${operator.toUpperCase()} `)})`;
}

/** The `displayName` of a function that Spark spells in capitals. */
export function inCapitals(written: string): string {
  return written.toUpperCase();
}

/** Code that works on the parts of a nested value in its bytes, and makes no JS array. */
import { layoutOf, needs128Bits } from "../columns/column.js";
import { END, isNested, NULL, PRESENT, skipFields, skipTagged } from "../columns/nested.js";
import {
  putOrderedFloat,
  readOrderedBytes,
  readOrderedExact,
  readOrderedFloat,
  readOrderedInt,
} from "../columns/ordered.js";
import type { DataType, Field } from "../types/data-type.js";
import { type Emitter, NEVER, type Operand, operand } from "./emitter.js";

/** Reads one field from a struct's bytes, passing over those before it. */
export function emitField(code: Emitter, struct: Operand, fields: readonly Field[], ordinal: number): Operand {
  const { type } = fields[ordinal];
  const bytes = struct.value;
  const tag = code.constant(`${code.bind(skipFields)}(${code.bind(fields)}, ${ordinal}, ${bytes}, ${struct.start})`);
  const result = code.declare(type, true);
  code.block(`if (${bytes}[${tag}] !== ${NULL})`, () => code.assign(result, emitPresent(code, type, bytes, tag)));
  return result;
}

function emitPresent(code: Emitter, type: DataType, bytes: string, tag: string): Operand {
  const at = code.constant(`(${tag} + 1) | 0`);
  if (isNested(type))
    return operand(
      type,
      bytes,
      NEVER,
      at,
      code.constant(`${code.bind(skipTagged)}(${code.bind(type)}, ${bytes}, ${tag})`),
    );
  const read = (reader: unknown, further = "") => `${code.bind(reader)}(${bytes}, ${at}${further})`;
  switch (layoutOf(type)) {
    case "int":
      return operand(type, code.constant(`${read(readOrderedInt)}${type.kind === "boolean" ? " !== 0" : ""}`));
    case "float":
      return operand(type, code.constant(read(readOrderedFloat)));
    case "exact":
      return operand(type, code.constant(read(readOrderedExact, `, ${needs128Bits(type) ? 16 : 8}`)));
    case "bytes":
      return code.written(type, (out) => code.line(`${read(readOrderedBytes, `, ${out}`)};`));
  }
}

const TAGGED_DOUBLE_BYTES = 9;

/** An array of these doubles. */
export function emitDoubles(code: Emitter, type: DataType, values: readonly string[]): Operand {
  const end = values.length * TAGGED_DOUBLE_BYTES;
  return code.written(type, (out) => {
    code.line(`${out}.reserve(${end + 1});`);
    for (const [index, value] of values.entries()) {
      const tag = `${out}.length + ${index * TAGGED_DOUBLE_BYTES}`;
      code.line(
        `${out}.bytes[${tag}] = ${PRESENT}; ${code.bind(putOrderedFloat)}(${out}.view, ${tag} + 1, ${value}, 0);`,
      );
    }
    code.line(`${out}.bytes[${out}.length + ${end}] = ${END}; ${out}.length += ${end + 1};`);
  });
}

/** An element of an array from `emitDoubles`. */
export function emitDoubleAt(code: Emitter, { value, start }: Operand, index: number): string {
  return code.constant(`${code.bind(readOrderedFloat)}(${value}, ${start} + ${index * TAGGED_DOUBLE_BYTES + 1})`);
}

/** Encodes a decoded `Variant`. */
import type { DataType } from "../../base/types/data-type.js";
import type { Exact } from "../../base/types/value.js";
import { ByteWriter } from "../columns/byte-writer.js";
import { VariantBuilder } from "./builder.js";
import { PRIMITIVE, type Variant, type VariantScalar } from "./format.js";

/** The types that are stored as one integer of a fixed number of bytes. */
const FIXED: Partial<Record<DataType["kind"], readonly [id: number, width: number]>> = {
  date: [PRIMITIVE.date, 4],
  time: [PRIMITIVE.time, 8],
  timestamp: [PRIMITIVE.timestamp, 8],
  timestamp_ntz: [PRIMITIVE.timestampNtz, 8],
};

const sharedBuilder = new VariantBuilder();
const encoded = new ByteWriter();

/** Appends the variant's bytes to `out`. It fails on an object that has a key twice. */
export function writeVariant(out: ByteWriter, variant: Variant): void {
  sharedBuilder.begin();
  putValue(sharedBuilder, variant);
  sharedBuilder.finish(out);
}

export function encodeVariant(variant: Variant): Uint8Array {
  encoded.length = 0;
  writeVariant(encoded, variant);
  return encoded.copy();
}

export function putValue(builder: VariantBuilder, variant: Variant): void {
  const first = builder.items;
  if (variant.kind === "scalar") putScalar(builder, variant);
  else if (variant.kind === "array") {
    for (const item of variant.items) {
      builder.element();
      putValue(builder, item);
    }
    builder.endArray(first);
  } else {
    for (const [key, item] of variant.members) {
      builder.member(builder.keyNamed(key));
      putValue(builder, item);
    }
    builder.endObject(first);
  }
}

function putScalar(builder: VariantBuilder, { type, value }: VariantScalar): void {
  if (value === null) builder.primitive(PRIMITIVE.null);
  else if (typeof value === "boolean") builder.primitive(value ? PRIMITIVE.true : PRIMITIVE.false);
  else if (typeof value === "string") {
    builder.startString(Buffer.byteLength(value));
    builder.value.text(value);
  } else if (value instanceof Uint8Array) {
    builder.primitive(PRIMITIVE.binary);
    builder.signed(value.length, 4);
    builder.value.append(value, 0, value.length);
  } else putNumber(builder, type, value as Exact);
}

function putNumber(builder: VariantBuilder, type: DataType, value: Exact): void {
  const fixed = FIXED[type.kind];
  if (type.kind === "float" || type.kind === "double") {
    const out = builder.value;
    builder.primitive(PRIMITIVE[type.kind]);
    out.reserve(8);
    out.length = out.bytes[type.kind === "float" ? "writeFloatLE" : "writeDoubleLE"](Number(value), out.length);
  } else if (type.kind === "decimal") putSigned(builder, value, builder.startDecimal(type.precision, type.scale));
  else if (!fixed && typeof value === "number") builder.integer(value);
  else {
    const [id, width] = fixed ?? [PRIMITIVE.int64, 8];
    builder.primitive(id);
    putSigned(builder, value, width);
  }
}

function putSigned(builder: VariantBuilder, value: Exact, width: number): void {
  if (typeof value === "number" && width <= 8) builder.signed(value, width);
  else
    for (let at = 0; at < width; at += 4) builder.signed(Number(BigInt.asIntN(32, BigInt(value) >> BigInt(8 * at))), 4);
}

import {
  BIGINT,
  BINARY,
  BOOLEAN,
  DATE,
  DOUBLE,
  decimal,
  FLOAT,
  MAX_DECIMAL_PRECISION,
  STRING,
  TIME,
  TIMESTAMP,
  TIMESTAMP_NTZ,
} from "../../base/types/data-type.js";
import { type Exact, toExact } from "../../base/types/value.js";
import { fail } from "../../base/value-errors.js";
import { bufferOf, equalBytes } from "../columns/bytes.js";
import { divideExact, remainderExact } from "../values/exact.js";
import { BASIC, FORMAT_VERSION, PRIMITIVE, scalar, VARIANT_NULL, type Variant } from "./format.js";

/** Keys of objects, in UTF-8, and indexes of arrays. */
export type VariantPath = readonly (Uint8Array | number)[];

/** Far more than JSON's limit of 1,000, and far less than the stack holds. */
const MAX_DEPTH = 1200;

function malformed(): never {
  return fail("MALFORMED_VARIANT", "The bytes of a VARIANT value are damaged.");
}

export function decodeVariant(bytes: Uint8Array): Variant {
  const decoder = new Decoder(bufferOf(bytes), 0, bytes.length);
  return decoder.value(decoder.root, 0);
}

/** Decodes only what lies at the end of the path, if anything does. */
export function decodeVariantAt(bytes: Buffer, start: number, end: number, path: VariantPath): Variant | undefined {
  const decoder = new Decoder(bytes, start, end);
  let at: number | undefined = decoder.root;
  for (const step of path) {
    at = decoder.child(at, step);
    if (at === undefined) return undefined;
  }
  return decoder.value(at, 0);
}

/** The two fields in which Parquet and Arrow store a variant. */
export function splitVariant(bytes: Uint8Array): [value: Uint8Array, metadata: Uint8Array] {
  const { root } = new Decoder(bufferOf(bytes), 0, bytes.length);
  return [bytes.subarray(root), bytes.subarray(0, root)];
}

/** Where the parts of an object or an array lie. */
interface Container {
  readonly count: number;
  readonly keys: number;
  /** 0 in an array, which has no keys. */
  readonly keyWidth: number;
  readonly offsets: number;
  readonly offsetWidth: number;
  readonly values: number;
}

class Decoder {
  /** Where the value starts. */
  readonly root: number;
  private readonly width: number;
  private readonly keyCount: number;
  private readonly keyBytes: number;
  /** Each value takes a byte, so more values than bytes mean that damaged offsets lead to one value many times. */
  private valuesLeft: number;

  constructor(
    private readonly bytes: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {
    this.valuesLeft = end - start;
    const head = this.unsigned(start, 1);
    if ((head & 15) !== FORMAT_VERSION) malformed();
    this.width = (head >> 6) + 1;
    this.keyCount = this.unsigned(start + 1, this.width);
    this.keyBytes = start + 1 + (this.keyCount + 2) * this.width;
    this.root = this.keyStart(this.keyCount);
  }

  child(at: number, step: VariantPath[number]): number | undefined {
    if ((this.unsigned(at, 1) & 3) !== (typeof step === "number" ? BASIC.array : BASIC.object)) return undefined;
    const container = this.container(at);
    if (typeof step === "number") return step < container.count ? this.place(container, step) : undefined;
    for (let index = 0; index < container.count; index++) {
      const id = this.keyId(container, index);
      const start = this.keyStart(id);
      const end = this.checked(this.keyStart(id + 1), 0);
      if (equalBytes(this.bytes, start, end, step, 0, step.length)) return this.place(container, index);
    }
    return undefined;
  }

  value(at: number, depth: number): Variant {
    if (depth > MAX_DEPTH || this.valuesLeft-- === 0) malformed();
    const head = this.unsigned(at, 1);
    if ((head & 3) === BASIC.primitive) return this.primitive(head >> 2, at + 1);
    if ((head & 3) === BASIC.shortString) return scalar(STRING, this.text(at + 1, head >> 2));
    const container = this.container(at);
    const items: Variant[] = [];
    while (items.length < container.count) items.push(this.value(this.place(container, items.length), depth + 1));
    if ((head & 3) === BASIC.array) return { kind: "array", items };
    return { kind: "object", members: items.map((item, index) => [this.key(container, index), item]) };
  }

  private container(at: number): Container {
    const head = this.bytes[at];
    const isObject = (head & 3) === BASIC.object;
    const countWidth = head & (isObject ? 64 : 16) ? 4 : 1;
    const count = this.unsigned(at + 1, countWidth);
    const keys = at + 1 + countWidth;
    const keyWidth = isObject ? ((head >> 4) & 3) + 1 : 0;
    const offsets = keys + count * keyWidth;
    const offsetWidth = ((head >> 2) & 3) + 1;
    return { count, keys, keyWidth, offsets, offsetWidth, values: offsets + (count + 1) * offsetWidth };
  }

  private place({ offsets, offsetWidth, values }: Container, index: number): number {
    return values + this.unsigned(offsets + index * offsetWidth, offsetWidth);
  }

  private keyId({ keys, keyWidth }: Container, index: number): number {
    const id = this.unsigned(keys + index * keyWidth, keyWidth);
    return id < this.keyCount ? id : malformed();
  }

  private key(container: Container, index: number): string {
    const id = this.keyId(container, index);
    const start = this.keyStart(id);
    return this.text(start, this.keyStart(id + 1) - start);
  }

  private keyStart(id: number): number {
    return this.keyBytes + this.unsigned(this.start + 1 + (id + 1) * this.width, this.width);
  }

  private primitive(id: number, at: number): Variant {
    switch (id) {
      case PRIMITIVE.null:
        return VARIANT_NULL;
      case PRIMITIVE.true:
      case PRIMITIVE.false:
        return scalar(BOOLEAN, id === PRIMITIVE.true);
      case PRIMITIVE.int8:
      case PRIMITIVE.int16:
      case PRIMITIVE.int32:
      case PRIMITIVE.int64:
        return scalar(BIGINT, this.signed(at, 1 << (id - PRIMITIVE.int8)));
      case PRIMITIVE.decimal4:
      case PRIMITIVE.decimal8:
      case PRIMITIVE.decimal16:
        return shortestDecimal(this.signed(at + 1, 4 << (id - PRIMITIVE.decimal4)), this.bytes[at]);
      case PRIMITIVE.float:
        return scalar(FLOAT, this.bytes.readFloatLE(this.checked(at, 4)));
      case PRIMITIVE.double:
        return scalar(DOUBLE, this.bytes.readDoubleLE(this.checked(at, 8)));
      case PRIMITIVE.date:
        return scalar(DATE, this.signed(at, 4));
      case PRIMITIVE.time:
        return scalar(TIME, this.signed(at, 8));
      case PRIMITIVE.timestamp:
      case PRIMITIVE.timestampNtz:
        return scalar(id === PRIMITIVE.timestamp ? TIMESTAMP : TIMESTAMP_NTZ, this.signed(at, 8));
      case PRIMITIVE.timestampNanos:
      case PRIMITIVE.timestampNtzNanos:
        return scalar(
          id === PRIMITIVE.timestampNanos ? TIMESTAMP : TIMESTAMP_NTZ,
          divideExact(this.signed(at, 8), 1000, "floor"),
        );
      case PRIMITIVE.string:
        return scalar(STRING, this.text(at + 4, this.unsigned(at, 4)));
      case PRIMITIVE.binary: {
        const length = this.unsigned(at, 4);
        return scalar(BINARY, this.bytes.subarray(this.checked(at + 4, length), at + 4 + length));
      }
      case PRIMITIVE.uuid:
        return scalar(STRING, this.text(at, 16, "hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"));
      default:
        return malformed();
    }
  }

  private checked(at: number, length: number): number {
    return length >= 0 && at + length <= this.end ? at : malformed();
  }

  private text(at: number, length: number, encoding: BufferEncoding = "utf8"): string {
    return this.bytes.toString(encoding, this.checked(at, length), at + length);
  }

  private unsigned(at: number, width: number): number {
    this.checked(at, width);
    return width === 1 ? this.bytes[at] : this.bytes.readUIntLE(at, width);
  }

  private signed(at: number, width: number): Exact {
    const { bytes } = this;
    this.checked(at, width);
    if (width < 8) return bytes.readIntLE(at, width);
    return toExact(
      width === 8 ? bytes.readBigInt64LE(at) : (bytes.readBigInt64LE(at + 8) << 64n) | bytes.readBigUInt64LE(at),
    );
  }
}

/** Spark drops the zeros that end a fraction whenever it reads a decimal from a variant. */
function shortestDecimal(unscaled: Exact, scale: number): Variant {
  if (scale > 0 && remainderExact(unscaled, 10) === 0)
    return shortestDecimal(divideExact(unscaled, 10, "down"), scale - 1);
  const precision = Math.max(String(unscaled < 0 ? -unscaled : unscaled).length, scale);
  return precision > MAX_DECIMAL_PRECISION ? malformed() : scalar(decimal(precision, scale), unscaled);
}

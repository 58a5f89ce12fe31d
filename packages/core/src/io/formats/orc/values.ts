/** Reads a column of a stripe value by value. A child column has entries only where its parent is not null. */
import { type DataType, isNested, sameType } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { rebaseLegacyDays } from "../../../data/time/legacy-calendar.js";
import { type TimeZone, UTC } from "../../../data/time/time-zone.js";
import { rangeOf, shiftDigits, within } from "../../../data/values/exact.js";
import { leafConverter, type Projection } from "./projection.js";
import { BooleanRuns, ByteRuns, unzigzag } from "./runs.js";
import { checkedCount, Strings } from "./strings.js";
import type { StripeStreams } from "./stripe.js";
import { timestampDecoder } from "./timestamps.js";

export type NextValue = () => Value;
type Node = NonNullable<Projection["node"]>;

/** A few bytes of runs can stand for any number of elements, so a row's arrays and maps together have this limit. */
const MAX_ROW_ELEMENTS = 2 ** 24;
const MAX_SCALE = 100;

export class ValueReaders {
  private elementsLeft = 0;

  constructor(
    private readonly stripe: StripeStreams,
    private readonly machineZone: TimeZone,
    private readonly isProleptic: boolean,
  ) {}

  /** Strings come as their bytes, which a column takes as they are. */
  column(projection: Projection): NextValue {
    const next = this.nullable(projection);
    if (!isNested(projection.type)) return next;
    return () => {
      this.elementsLeft = MAX_ROW_ELEMENTS;
      return next();
    };
  }

  private nullable({ type, node, parts }: Projection): NextValue {
    if (!node) return () => null;
    const next = isNested(type) ? this.nested(node, parts) : this.converted(node, type);
    const presence = this.stripe.presence(node.column);
    return presence ? () => (presence.next() ? next() : null) : next;
  }

  private nested({ column, stored }: Node, parts: readonly Projection[]): NextValue {
    const readers = parts.map((part) => this.nullable(part));
    const record = () => readers.map((next) => next());
    if (stored === "struct") return record;
    const lengths = this.stripe.integers(column, "length", "unsigned");
    const element = stored === "map" ? record : readers[0];
    return () => {
      const length = checkedCount(lengths.next(), this.elementsLeft, "the length of an array or a map");
      this.elementsLeft -= length;
      const elements: Value[] = [];
      while (elements.length < length) elements.push(element());
      return elements;
    };
  }

  private converted(node: Node, type: DataType): NextValue {
    const next = this.leaf(node);
    const convert = sameType(node.type, type) ? undefined : leafConverter(node.type, type);
    return convert ? () => convert(next()) : next;
  }

  private leaf({ column, stored, type }: Node): NextValue {
    const { stripe } = this;
    const data = stripe.stream(column, "data");
    switch (stored) {
      case "boolean": {
        const runs = new BooleanRuns(data);
        return () => runs.next();
      }
      case "tinyint": {
        const runs = new ByteRuns(data);
        return () => (runs.next() << 24) >> 24;
      }
      case "smallint":
      case "int":
      case "bigint":
      case "date":
        return this.integers(column, stored);
      case "float":
      case "double":
        return () => {
          const at = data.take(stored === "float" ? 4 : 8);
          return stored === "float" ? data.bytes.readFloatLE(at) : data.bytes.readDoubleLE(at);
        };
      case "decimal": {
        // Each value has a scale of its own, as writers leave off trailing zeros.
        const scales = stripe.integers(column, "secondary", "signed");
        const wanted = type.kind === "decimal" ? type.scale : 0;
        return () => {
          const [digits, scale] = [unzigzag(data.varint()), Number(scales.next())];
          checkedCount(Math.abs(scale), MAX_SCALE, "the scale of a decimal");
          return within(type, scale === wanted ? digits : shiftDigits(digits, wanted - scale));
        };
      }
      case "timestamp":
      case "instant": {
        const [seconds, nanos] = [
          stripe.integers(column, "data", "signed"),
          stripe.integers(column, "secondary", "unsigned"),
        ];
        const decode =
          stored === "instant"
            ? timestampDecoder(UTC, UTC, this.isProleptic)
            : timestampDecoder(stripe.writerZone() ?? this.machineZone, this.machineZone, this.isProleptic);
        return () => decode(seconds.next(), nanos.next());
      }
      default: {
        const strings = new Strings(stripe, column, stored === "char");
        return () => {
          strings.next();
          return strings.bytes.subarray(strings.start, strings.end);
        };
      }
    }
  }

  private integers(column: number, kind: "smallint" | "int" | "bigint" | "date"): NextValue {
    const runs = this.stripe.integers(column, "data", "signed");
    if (kind === "bigint") return () => runs.next();
    const { least, greatest } = rangeOf({ kind: kind === "date" ? "int" : kind });
    const isJulian = kind === "date" && !this.isProleptic;
    return () => {
      const value = runs.next();
      if (value < least || value > greatest) throw new Error(`${value} is too large for a column of the type ${kind}`);
      return isJulian ? rebaseLegacyDays(value as number) : value;
    };
  }
}

/** Reads a column of a stripe value by value. A child column has entries only where its parent is not null. */
import { type DataType, isNested, sameType } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { type TimeZone, UTC } from "../../../data/time/time-zone.js";
import { Decimals, Floats, SmallIntegers } from "./numbers.js";
import { leafConverter, type Projection } from "./projection.js";
import { BooleanRuns, ByteRuns } from "./runs.js";
import { checkedCount, Strings } from "./strings.js";
import type { StripeStreams } from "./stripe.js";
import { timestampDecoder } from "./timestamps.js";

export type NextValue = () => Value;

/** The values of a column that is not nested, without its nulls. */
export interface Values {
  next(): Value;
}

type Node = NonNullable<Projection["node"]>;

/** A few bytes of runs can stand for any number of elements, so a row's arrays and maps together have this limit. */
const MAX_ROW_ELEMENTS = 2 ** 24;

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
    const values = isNested(type) ? { next: this.nested(node, parts) } : this.converted(node, type);
    const presence = this.stripe.presence(node.column);
    return () => (presence === undefined || presence.next() ? values.next() : null);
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

  converted(node: Node, type: DataType): Values {
    const values = this.leaf(node);
    const convert = sameType(node.type, type) ? undefined : leafConverter(node.type, type);
    return convert ? { next: () => convert(values.next()) } : values;
  }

  private leaf({ column, stored, type }: Node): Values {
    const { stripe } = this;
    const data = stripe.stream(column, "data");
    switch (stored) {
      case "boolean":
        return new BooleanRuns(data);
      case "tinyint": {
        const runs = new ByteRuns(data);
        return { next: () => (runs.next() << 24) >> 24 };
      }
      case "smallint":
      case "int":
      case "date":
        return new SmallIntegers(
          stripe.integers(column, "data", "signed"),
          stored,
          stored === "date" && !this.isProleptic,
        );
      case "bigint":
        return stripe.integers(column, "data", "signed");
      case "float":
      case "double":
        return new Floats(data, stored === "float" ? 4 : 8);
      case "decimal":
        return new Decimals(type, data, stripe.integers(column, "secondary", "signed"));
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
        return { next: () => decode(seconds.next(), nanos.next()) };
      }
      default:
        return new Strings(stripe, column, stored === "char");
    }
  }
}

/** The first version of ORC's run-length encodings, which every reader knows. */
import type { Exact } from "../../../../base/types/value.js";
import type { ByteWriter } from "../../../../data/columns/byte-writer.js";
import { MIN_REPEAT } from "../runs.js";

const MAX_LITERALS = 128;
const MAX_REPEAT = 127 + MIN_REPEAT;
const MAX_STEP = 127;

export function writeVarint(out: ByteWriter, value: Exact): void {
  let large = value;
  for (; typeof large === "bigint" && large > Number.MAX_SAFE_INTEGER; large >>= 7n)
    out.byte(Number(large & 0x7fn) | 0x80);
  let rest = Number(large);
  for (; rest >= 0x80; rest = Math.floor(rest / 128)) out.byte((rest & 0x7f) | 0x80);
  out.byte(rest);
}

/** The sign goes in the lowest bit. */
export function writeSigned(out: ByteWriter, value: Exact): void {
  if (typeof value === "number" && Math.abs(value) < 2 ** 52) writeVarint(out, value < 0 ? -2 * value - 1 : 2 * value);
  else writeVarint(out, value < 0 ? -2n * BigInt(value) - 1n : 2n * BigInt(value));
}

/** Gathers values, and writes them as runs that rise or fall by a small step, with lists of literals between those. */
export class RunWriter {
  private readonly held: Exact[] = [];
  private count = 0;

  /** @param kind A run of bytes has no step: they are all the same. */
  constructor(
    private readonly out: ByteWriter,
    private readonly kind: "bytes" | "signed" | "unsigned",
  ) {}

  add(value: Exact): void {
    this.held[this.count++] = value;
    if (this.count === 4 * MAX_REPEAT) this.flush();
  }

  flush(): void {
    const { held, count, out } = this;
    let literalsFrom = 0;
    for (let at = 0; at < count; ) {
      const length = this.runAt(at);
      if (length < MIN_REPEAT) {
        at++;
        continue;
      }
      this.literals(literalsFrom, at);
      out.byte(length - MIN_REPEAT);
      if (this.kind !== "bytes") out.byte(this.stepAt(at));
      this.value(held[at]);
      at += length;
      literalsFrom = at;
    }
    this.literals(literalsFrom, count);
    this.count = 0;
  }

  private stepAt(at: number): number {
    const value = this.held[at];
    const next = this.held[at + 1];
    return typeof value === "number" && typeof next === "number" ? next - value : Number.NaN;
  }

  private runAt(at: number): number {
    const step = this.stepAt(at);
    if (!(Math.abs(step) <= (this.kind === "bytes" ? 0 : MAX_STEP))) return 1;
    const most = Math.min(MAX_REPEAT, this.count - at);
    let length = 1;
    while (length < most && this.stepAt(at + length - 1) === step) length++;
    return length;
  }

  private literals(from: number, to: number): void {
    for (let at = from; at < to; at++) {
      if ((at - from) % MAX_LITERALS === 0) this.out.byte(256 - Math.min(MAX_LITERALS, to - at));
      this.value(this.held[at]);
    }
  }

  private value(value: Exact): void {
    if (this.kind === "bytes") this.out.byte(value as number);
    else if (this.kind === "signed") writeSigned(this.out, value);
    else writeVarint(this.out, value);
  }
}

export class BooleanWriter {
  private readonly bytes: RunWriter;
  private byte = 0;
  private mask = 0x80;

  constructor(out: ByteWriter) {
    this.bytes = new RunWriter(out, "bytes");
  }

  add(value: boolean): void {
    if (value) this.byte |= this.mask;
    this.mask >>= 1;
    if (this.mask === 0) this.endByte();
  }

  flush(): void {
    if (this.mask !== 0x80) this.endByte();
    this.bytes.flush();
  }

  private endByte(): void {
    this.bytes.add(this.byte);
    this.byte = 0;
    this.mask = 0x80;
  }
}

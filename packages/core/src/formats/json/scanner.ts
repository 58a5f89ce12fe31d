import type { DataType, Field } from "../../types/data-type.js";
import { revisionError } from "../revision.js";
import type { TextSettings } from "../text/settings.js";
import { Spans } from "../text/spans.js";
import type { TextBuffer } from "../text/text-buffer.js";
import { RESAMPLE_HINT, type Scanner } from "../text/text-cursor.js";
import { Key } from "./key.js";
import { CLOSE_OBJECT, type JsonReader, NULL_START, QUOTE } from "./reader.js";
import { RecordWalker } from "./records.js";

/** Whether JSON has the type's values in quotes. */
export function isQuotedType(type: DataType): boolean {
  return ["string", "date", "timestamp", "timestamp_ntz"].includes(type.kind);
}

/** Keys that no column has are remembered too, up to this many, so that they are as quick to pass. */
const MAX_OTHER_KEYS = 1000;

/**
 * A span holds a string's content when that can be used as it stands, and a value's whole text otherwise. A string's
 * whole text is marked, so that no quick parser takes it for a number.
 */
export class JsonScanner implements Scanner {
  private readonly keys = new Map<string, Key>();
  private readonly beforeFirst = new Key("", 0, false);
  private readonly walker: RecordWalker;
  private spans = new Spans(0, 1);
  private rows = 0;
  private unknown: { key: string; text: string; at: number } | undefined;

  /** @param wantsNewKeys The query shows every column, so one that the sample missed must be added. */
  constructor(
    private readonly fields: readonly Field[],
    private readonly settings: TextSettings,
    private readonly wantsNewKeys: boolean,
  ) {
    for (const [column, { name, type }] of fields.entries())
      this.keys.set(name, new Key(name, column, isQuotedType(type)));
    this.walker = new RecordWalker(
      (reader) => this.readRecord(reader),
      () => this.skipRecord(),
    );
  }

  scan(buffer: TextBuffer, spans: Spans): number {
    this.spans = spans;
    this.rows = 0;
    spans.starts.fill(0);
    spans.ends.fill(0);
    while (this.rows < spans.capacity && !this.unknown && this.walker.step(buffer));
    if (this.unknown) {
      const { key, text, at } = this.unknown;
      const message = `${buffer.place(at)}: the key \`${key}\` is not among those of a sample. ${RESAMPLE_HINT}`;
      throw revisionError(message, { table: this.settings.table, value: { column: key, text } });
    }
    return this.rows;
  }

  private readRecord(reader: JsonReader): void {
    const { starts, ends, capacity } = this.spans;
    const row = this.rows;
    let previous = this.beforeFirst;
    for (let more = reader.enter(CLOSE_OBJECT); more; more = reader.hasMore(CLOSE_OBJECT)) {
      reader.peek();
      let key = previous.next;
      if (!key?.consume(reader)) previous.next = key = this.lookUp(reader);
      previous = key;
      const first = reader.peek();
      const start = reader.at;
      const cell = key.column * capacity + row;
      if (first === QUOTE) {
        reader.skipString();
        const isUsable = key.quoted && !reader.escaped && reader.at - start > 2;
        starts[cell] = isUsable ? start + 1 : start;
        ends[cell] = isUsable ? reader.at - 1 : ~reader.at;
      } else {
        reader.skipValue(1);
        starts[cell] = start;
        ends[cell] = first === NULL_START ? start : reader.at;
      }
    }
    this.rows++;
  }

  private lookUp(reader: JsonReader): Key {
    const name = reader.key();
    const known = this.keys.get(name);
    if (known) return known;
    if (this.wantsNewKeys) {
      const { at } = reader;
      this.unknown ??= { key: name, text: reader.raw(1), at };
      reader.at = at;
    }
    const key = new Key(name, this.fields.length, false);
    if (!this.wantsNewKeys && this.keys.size < this.fields.length + MAX_OTHER_KEYS) this.keys.set(name, key);
    return key;
  }

  private skipRecord(): boolean {
    const { starts, ends, capacity } = this.spans;
    for (let cell = this.rows; cell < starts.length; cell += capacity) starts[cell] = ends[cell] = 0;
    this.unknown = undefined;
    if (this.settings.mode === "PERMISSIVE") this.rows++;
    return this.settings.mode !== "FAILFAST";
  }
}

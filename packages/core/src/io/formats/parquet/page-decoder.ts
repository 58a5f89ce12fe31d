import { unsupported } from "../../../base/errors.js";
import type { ByteReader } from "../../../data/columns/byte-reader.js";
import {
  ALL_ROWS,
  BATCH_ROWS,
  bytesColumn,
  type Column,
  exactColumn,
  floatColumn,
  intColumn,
} from "../../../data/columns/column.js";
import { Gatherer } from "../../../data/columns/gather.js";
import { PackedColumn } from "../../../data/columns/packed-column.js";
import type { Address } from "../../../data/wasm/exports.js";
import { wasm } from "../../../data/wasm/instance.js";
import { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { damaged } from "./damage.js";
import { HybridDecoder } from "./hybrid-decoder.js";
import type { PageHeader, PageReader } from "./pages.js";
import { PlainDecoder } from "./plain-decoder.js";
import type { Leaf } from "./schema.js";
import { scratch } from "./scratch.js";
import { Encoding, PageType } from "./thrift.js";
import { toPlain } from "./transcode.js";

/** Decodes one data page at a time: its two kinds of level, and the values that are not null. */
export class PageDecoder {
  readonly repetitions = new HybridDecoder();
  readonly definitions = new HybridDecoder();
  /** No value of the page is null, so its definition levels need not be read. */
  allDefined = true;
  /** The page holds dictionary codes. */
  private coded = false;
  private readonly page = new PooledBuffer();
  private readonly transcoded = new PooledBuffer();
  private readonly dictionaryPage = new PooledBuffer();
  private readonly codeBuffer = new PooledBuffer();
  private readonly floatBuffer = new PooledBuffer();
  private readonly codeDecoder = new HybridDecoder();
  private readonly gatherer = new Gatherer();
  private codes: Int32Array | undefined;
  private floats: Float64Array | undefined;
  private plain: PlainDecoder | undefined;
  private dictionaryDecoder: PlainDecoder | undefined;
  private dictionary: Column | undefined;

  /** @param capacity The most values that are read at once. */
  constructor(
    private readonly leaf: Leaf,
    private readonly pages: PageReader,
    private readonly capacity = BATCH_ROWS,
  ) {}

  open(header: PageHeader): void {
    const { leaf } = this;
    const isPlainInt64 = header.encoding === Encoding.PLAIN && leaf.conversion === "int64" && leaf.repetition === 0;
    const hasLevels = header.type === PageType.DATA && leaf.definition > 0;
    const narrowing = isPlainInt64 ? { hasLevels } : undefined;
    const { levels, rest, isNarrow } = this.pages.body(header, this.page, narrowing);
    if ((leaf.repetition > 0 && header.packedRepetitions) || (leaf.definition > 0 && header.packedDefinitions)) {
      throw unsupported("Parquet's deprecated BIT_PACKED encoding of levels");
    }
    const section = (length: number) =>
      header.type === PageType.DATA_V2 ? levels.section(length) : rest.section(rest.int32());
    if (leaf.repetition > 0) this.repetitions.start(section(header.repetitionBytes), leaf.repetition);
    else levels.skip(header.repetitionBytes);
    const definitions = leaf.definition > 0 ? section(header.definitionBytes) : undefined;
    if (definitions) this.definitions.start(definitions, leaf.definition);
    this.allDefined = !definitions || this.definitions.repeats(leaf.definition, header.values);
    this.coded = header.encoding === Encoding.RLE_DICTIONARY || header.encoding === Encoding.PLAIN_DICTIONARY;
    if (this.coded) {
      this.codeDecoder.start(rest, (this.pages.dictionary?.values ?? 0) - 1, rest.at < rest.end ? rest.byte() : 0);
      return;
    }
    this.plain ??= new PlainDecoder(leaf, this.capacity);
    if (header.encoding === Encoding.PLAIN && leaf.physical !== "BOOLEAN") this.plain.start(rest, isNarrow);
    else
      this.plain.start(
        toPlain(leaf, header.encoding, rest, this.countAhead(header.values, definitions), this.transcoded),
      );
  }

  /** Moves past `count` definition levels and returns how many stand for a value. */
  skipDefinitions(count: number): number {
    if (this.allDefined) return count;
    let defined = 0;
    for (let left = count; left > 0; left -= BATCH_ROWS)
      defined += this.readNulls(Math.min(left, BATCH_ROWS), scratch().nulls);
    return defined;
  }

  /**
   * Moves past a window's definition levels and returns how many stand for a value. Each row gets a byte of `nulls`, and
   * the scratch array `nullsBefore` is filled.
   */
  readNulls(count: number, nulls: Address): number {
    this.definitions.readNulls(count, this.leaf.definition, nulls);
    return wasm().countValues(nulls, count, scratch().nullsBefore);
  }

  skipValues(count: number): void {
    (this.coded ? this.codeDecoder : this.plain)?.skip(count);
  }

  /** Moves past `total` values, at least one, and gives those at `indices`, which never descend. */
  readValues(indices: Int32Array, count: number, total: number): Column {
    if (!this.coded && this.plain) return this.plain.read(indices, count, total);
    return this.lookUp(this.dictionary ?? this.loadDictionary(), indices, count, total);
  }

  private lookUp(dictionary: Column, indices: Int32Array, count: number, total: number): Column {
    this.codes ??= this.codeBuffer.array(Int32Array, this.capacity);
    const { codes } = this;
    if (dictionary.layout === "int" && indices === ALL_ROWS) {
      this.codeDecoder.read(total, codes.byteOffset, dictionary.values.byteOffset);
      return intColumn(codes, null);
    }
    this.codeDecoder.pick(indices, count, total, codes.byteOffset);
    if (dictionary.layout === "bytes") return bytesColumn(dictionary.pool, codes, null);
    if (dictionary.layout === "int") {
      wasm().gather32(dictionary.values.byteOffset, codes.byteOffset, count, codes.byteOffset);
      return intColumn(codes, null);
    }
    if (dictionary.layout === "exact" && (dictionary instanceof PackedColumn || dictionary.wide))
      return this.gatherer.gather(dictionary, codes, count);
    this.floats ??= this.floatBuffer.array(Float64Array, this.capacity);
    wasm().gather64(dictionary.values.byteOffset, codes.byteOffset, count, this.floats.byteOffset);
    return dictionary.layout === "float" ? floatColumn(this.floats, null) : exactColumn(this.floats, null, null);
  }

  release(): void {
    const decoders = [this.repetitions, this.definitions, this.codeDecoder, this.plain, this.dictionaryDecoder];
    const buffers = [this.page, this.transcoded, this.dictionaryPage, this.codeBuffer, this.floatBuffer];
    for (const holder of [...decoders, ...buffers]) holder?.release();
  }

  private countAhead(count: number, definitions: ByteReader | undefined): number {
    const defined = this.skipDefinitions(count);
    if (definitions) this.definitions.start(definitions, this.leaf.definition);
    return defined;
  }

  private loadDictionary(): Column {
    const header = this.pages.dictionary;
    if (!header) throw damaged("a column lacks its dictionary");
    const { rest } = this.pages.body(header, this.dictionaryPage);
    const plain =
      this.leaf.physical === "BOOLEAN"
        ? toPlain(this.leaf, Encoding.PLAIN, rest, header.values, this.transcoded)
        : rest;
    if (header.values * (this.leaf.width || 4) > plain.end - plain.at) throw damaged("a dictionary has too few values");
    this.dictionaryDecoder = new PlainDecoder(this.leaf, header.values);
    this.dictionary = this.dictionaryDecoder.readDictionary(plain);
    return this.dictionary;
  }
}

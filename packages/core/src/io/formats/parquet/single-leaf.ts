/**
 * When only one leaf of a nested column is read, as in an array of numbers, all the bytes between its values follow from
 * the levels. They are worked out once for each pair of levels, so that no tree is walked for each value.
 */
import { MAX_ARRAY_LENGTH } from "../../../base/value-errors.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { END, NULL, PRESENT } from "../../../data/columns/nested.js";
import { damaged } from "./damage.js";
import type { LeafEntries } from "./leaf-entries.js";
import { type Leaf, leavesOf, type SchemaNode } from "./schema.js";

/** The tables have a row for each definition level. */
const MAX_DEFINITION = 16;
/** A run of tags is packed into one integer, a byte each. Runs that are longer are written from their list. */
const WORD_BYTES = 4;

/** A list or a struct around the leaf. */
interface Enclosure {
  readonly node: SchemaNode;
  /** The tags that precede and follow the part that holds the leaf. Its other fields are null. */
  readonly before: readonly number[];
  readonly after: readonly number[];
}

class Tags {
  readonly length: number;
  private readonly word: number;
  private readonly bytes: Buffer;

  constructor(tags: readonly number[]) {
    this.length = tags.length;
    this.bytes = Buffer.from([...tags, ...new Array(WORD_BYTES).fill(0)]);
    this.word = this.bytes.readInt32LE();
  }

  write(out: ByteWriter): void {
    if (this.length > WORD_BYTES) out.append(this.bytes, 0, this.length);
    else {
      out.reserve(WORD_BYTES);
      out.view.setInt32(out.length, this.word, true);
      out.length += this.length;
    }
  }
}

/** From the outermost in. It is undefined if one of them is a variant, whose fields have to be rewritten. */
function enclosuresOf(node: SchemaNode, leaf: Leaf): Enclosure[] | undefined {
  if (node.kind === "leaf") return [];
  if (node.kind === "struct" && node.group) return undefined;
  const children = node.kind === "list" ? [node.element] : node.children;
  const place = children.findIndex((child) => leavesOf(child).includes(leaf));
  const nulls = (count: number): number[] => new Array(count).fill(NULL);
  const after = node.kind === "list" ? [END] : nulls(children.length - place - 1);
  const inner = enclosuresOf(children[place], leaf);
  return inner && [{ node, before: [PRESENT, ...nulls(place)], after }, ...inner];
}

export class SingleLeafAssembler {
  /** By definition level, and then by the entry's repetition level: the tags before its value. */
  private readonly openings: Tags[] = [];
  /** By definition level, and then by the next entry's repetition level: the tags after the value. */
  private readonly closings: (Tags | undefined)[] = [];
  private readonly stride: number;
  /** By repetition level: how often the list that is open at that level has gone on. */
  private readonly counts = new Int32Array(MAX_DEFINITION + 1);

  private constructor(
    enclosures: readonly Enclosure[],
    private readonly entries: LeafEntries,
  ) {
    const { leaf } = entries;
    this.stride = leaf.repetition + 1;
    for (let definition = 0; definition <= leaf.definition; definition++) {
      const entered = enclosures.filter(({ node }) => node.definition <= definition);
      const last = entered.at(-1)?.node;
      const endsEmpty = last?.kind === "list" && last.definition === definition;
      const innermost = definition === leaf.definition || endsEmpty ? [] : [NULL];
      for (let repetition = 0; repetition <= leaf.repetition; repetition++) {
        // A repetition level names the list that goes on. Only what lies inside that list opens or closes.
        const inside = entered.filter(({ node }) => node.repetition >= repetition);
        const canGoOn =
          repetition === 0 ||
          entered.some(
            ({ node }) => node.kind === "list" && node.repetition === repetition - 1 && node.definition < definition,
          );
        this.openings.push(new Tags([...inside.flatMap(({ before }) => before), ...innermost]));
        this.closings.push(canGoOn ? new Tags(inside.toReversed().flatMap(({ after }) => after)) : undefined);
      }
    }
  }

  static of(node: SchemaNode, entries: LeafEntries): SingleLeafAssembler | undefined {
    const enclosures = entries.leaf.definition <= MAX_DEFINITION ? enclosuresOf(node, entries.leaf) : undefined;
    return enclosures && new SingleLeafAssembler(enclosures, entries);
  }

  /** Appends the next row's value with its tag. */
  write(out: ByteWriter): void {
    const { entries, openings, closings, stride, counts } = this;
    let repetition = 0;
    counts[0] = 0;
    do {
      const row = entries.definition() * stride;
      openings[row + repetition].write(out);
      const place = entries.take();
      if (place >= 0) entries.writeValue(out, place);
      // A list may become a JS array, and V8 aborts the process when one outgrows its limit.
      if (++counts[repetition] >= MAX_ARRAY_LENGTH) throw damaged(`a list has more than ${MAX_ARRAY_LENGTH} elements`);
      for (let inner = repetition + 1; inner < stride; inner++) counts[inner] = 0;
      repetition = entries.repetition();
      const closing = closings[row + repetition];
      if (closing === undefined) throw damaged("a list goes on after its end");
      closing.write(out);
    } while (repetition > 0);
  }
}

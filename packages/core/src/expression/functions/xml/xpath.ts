/** The `xpath` functions, which evaluate XPath 1.0. */

import type { Node } from "@xmldom/xmldom";
import { loadLibrary } from "../../../base/load-library.js";
import { BIGINT, type DataType, INT } from "../../../base/types/data-type.js";
import { toExact, type Value } from "../../../base/types/value.js";
import { invalidParameter, quoted } from "../../../base/value-errors.js";
import { clamped } from "../../../data/values/exact.js";
import { plain } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { remembered } from "../remembered.js";
import { isElement, parseXml } from "./parse.js";

interface Context {
  readonly node: Node;
  readonly allowAnyNamespaceForNoPrefix: boolean;
  namespaces(prefix: string): string;
}

/** What the library's `parse` returns, which its declarations leave out. */
interface Path {
  select(context: Context): Node[];
  evaluateString(context: Context): string;
  evaluateBoolean(context: Context): boolean;
  evaluateNumber(context: Context): number;
}

interface NodeSet {
  nodes: Node[];
  size: number;
  tree: unknown;
  add(this: NodeSet, node: Node): void;
}

/** The library searches a whole set for each node that it adds, which takes minutes for a long list. A `Set` does it here. */
function library() {
  const loaded = loadLibrary<{ parse(path: string): Path; XNodeSet: { prototype: NodeSet } }>("xpath");
  loaded.XNodeSet.prototype.add = addNode;
  return loaded;
}

const members = new WeakMap<readonly Node[], Set<Node>>();

function addNode(this: NodeSet, node: Node): void {
  const known = members.get(this.nodes) ?? new Set(this.nodes);
  members.set(this.nodes, known.add(node));
  if (known.size === this.size) return;
  this.size = this.nodes.push(node);
  this.tree = null;
}

/**
 * Drops the prefixes of elements, because in Spark a name in a path matches whatever the prefix is. It also numbers the
 * nodes, because the document would find the order of two by walking through their siblings.
 */
function prepare(node: Node, places: Map<Node, number>): void {
  const place = places.set(node, places.size).size - 1;
  const compare = node.compareDocumentPosition.bind(node);
  node.compareDocumentPosition = (other) => {
    const otherPlace = places.get(other);
    if (otherPlace === undefined) return compare(other);
    return otherPlace > place ? node.DOCUMENT_POSITION_FOLLOWING : node.DOCUMENT_POSITION_PRECEDING;
  };
  if (isElement(node)) {
    Object.assign(node, { prefix: null, nodeName: node.localName });
    for (const attribute of node.attributes) prepare(attribute, places);
  }
  for (let child = node.firstChild; child; child = child.nextSibling) prepare(child, places);
}

/** As Java casts a double: towards zero, to the nearest bound, and NaN to 0. */
function toInteger(number: number, type: DataType) {
  return clamped(toExact(BigInt(Math.trunc(Math.max(-(2 ** 64), Math.min(2 ** 64, number || 0))))), type);
}

export function xpathFunctions(): ScalarFunction[] {
  const compile = remembered((path) => library().parse(path));
  const define = (
    name: string,
    result: string,
    evaluate: (path: Path, context: Context) => Value,
    aliases?: string[],
  ) => {
    const run = (xml: string, path: string) => {
      if (xml === "" || path === "") return null;
      const node = parseXml(xml) ?? invalidParameter(name, `${quoted(xml)} is not XML.`);
      prepare(node, new Map());
      try {
        return evaluate(compile(path), { node, allowAnyNamespaceForNoPrefix: true, namespaces: () => "urn:nothing" });
      } catch (error) {
        return invalidParameter(name, `the path ${quoted(path)} cannot be evaluated: ${(error as Error).message}`);
      }
    };
    return plain(`${name}(string, const string) -> ${result} or error`, run, { aliases, mayRunLong: () => true });
  };
  const number = (kind: string, result: string, convert: (value: number) => Value, aliases?: string[]) =>
    define(`xpath_${kind}`, result, (path, context) => convert(path.evaluateNumber(context)), aliases);
  return [
    define("xpath", "array<string>", (path, context) => path.select(context).map((node) => node.nodeValue ?? null)),
    define("xpath_string", "string", (path, context) => path.evaluateString(context)),
    define("xpath_boolean", "boolean", (path, context) => path.evaluateBoolean(context)),
    number("double", "double", Number, ["xpath_number"]),
    number("float", "float", Math.fround),
    number("long", "bigint", (value) => toInteger(value, BIGINT)),
    number("int", "int", (value) => toInteger(value, INT)),
    number("short", "smallint", (value) => (Number(toInteger(value, INT)) << 16) >> 16),
  ];
}

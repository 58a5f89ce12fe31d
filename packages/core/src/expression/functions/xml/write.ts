/** From values to XML, laid out as Spark's `to_xml` does it. */

import { type DataType, isNested } from "../../../base/types/data-type.js";
import { innerTypes } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { invalidParameter, quoted } from "../../../base/value-errors.js";
import type { DocumentOptions } from "../documents/options.js";
import { textWriter } from "../documents/text-values.js";
import { remembered } from "../remembered.js";
import { XmlNaming } from "./members.js";
import { attributeText, escapeXml } from "./parse.js";

type Member = readonly [name: string, type: DataType, value: Value];

const checkedName = remembered((name) =>
  /^[\p{L}_:][\p{L}\p{N}\p{M}_:.-]*$/u.test(name)
    ? name
    : invalidParameter("to_xml", `${quoted(name)} is not a name in XML.`),
);

export function xmlWriter(rowType: DataType, options: DocumentOptions): (row: Value) => string {
  const { attributePrefix, valueTag } = new XmlNaming(options);
  const indent = options.text("indent") ?? "    ";
  const nullText = options.text("nullValue");
  const writers = new Map<DataType, (value: Value) => string>();

  const textOf = (type: DataType, value: Value) => {
    const write = writers.get(type) ?? textWriter(type, options);
    writers.set(type, write);
    return value === null ? (nullText ?? "") : write(value);
  };

  const membersOf = (type: DataType, value: readonly Value[]): Member[] => {
    const [first, second] = innerTypes(type);
    if (type.kind === "struct") return type.fields.map((field, index) => [field.name, field.type, value[index]]);
    if (type.kind === "map") return (value as Value[][]).map(([key, item]) => [textOf(first, key), second, item]);
    return [[options.text("arrayElementName") ?? "item", type, value]];
  };

  const element = ([name, type, value]: Member, lineStart: string): string => {
    const tag = checkedName(name);
    if (value === null || !isNested(type)) return `<${tag}>${escapeXml(textOf(type, value))}</${tag}>`;
    const childStart = lineStart && lineStart + indent;
    let [attributes, content, end] = ["", "", ""];
    for (const [key, inner, item] of membersOf(type, value as Value[])) {
      if (item === null && nullText === undefined) continue;
      if (key === valueTag) content += escapeXml(textOf(inner, item));
      else if (attributePrefix && key.startsWith(attributePrefix)) {
        attributes += attributeText(checkedName(key.slice(attributePrefix.length)), textOf(inner, item));
      } else {
        // Each item of an array is an element of the array's name.
        const [itemType, items] = inner.kind === "array" && item ? [inner.element, item as Value[]] : [inner, [item]];
        for (const one of items.filter((each) => each !== null || nullText !== undefined)) {
          content += childStart + element([key, itemType, one], childStart);
          end = lineStart;
        }
      }
    }
    return content === "" ? `<${tag}${attributes}/>` : `<${tag}${attributes}>${content}${end}</${tag}>`;
  };

  const rowTag = options.text("rowTag") ?? "ROW";
  return (row) => (indent ? element([rowTag, rowType, row], "\n") : `${element([rowTag, rowType, row], "")}\n`);
}

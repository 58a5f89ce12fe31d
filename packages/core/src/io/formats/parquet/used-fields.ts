/** Leaves out the leaves of a nested column that the query does not use. Their fields are then read as null. */
import type { UsedFields } from "../../../base/plan/stage-plan.js";
import type { DataType } from "../../../base/types/data-type.js";
import { fieldIndex } from "../adapt.js";
import { type Leaf, leavesOf, type SchemaNode } from "./schema.js";

/** @param type The column's type in the table, to whose fields `used` refers. The file's are found by name. */
export function usedLeaves(node: SchemaNode, type: DataType, used: UsedFields): Leaf[] {
  if (used === "all") return leavesOf(node);
  if (node.kind === "list" && type.kind === "array") return usedLeaves(node.element, type.element, used);
  if (node.kind !== "struct" || node.type.kind !== "struct" || type.kind !== "struct") return leavesOf(node);
  const stored = node.type.fields;
  const leaves = type.fields.flatMap((field, position) => {
    const [child, inner] = [node.children[fieldIndex(stored, field.name)], used[position]];
    return child && inner ? usedLeaves(child, field.type, inner) : [];
  });
  // Only a leaf's levels can tell which structs are null, and how long the lists around them are.
  return leaves.length > 0 ? leaves : anyLeaves(node);
}

function anyLeaves(node: SchemaNode): Leaf[] {
  if (node.kind === "list" && node.type.kind === "array") return anyLeaves(node.element);
  return node.kind === "struct" && !node.group ? anyLeaves(node.children[0]) : leavesOf(node);
}

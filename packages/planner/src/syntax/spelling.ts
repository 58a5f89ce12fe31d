import type { Expression } from "./ast.js";
import type { GroupingSlot } from "./grouping.js";
import { type LibrarySelect, misread, parseWithLibrary } from "./library.js";
import type { Operator } from "./operators.js";
import type { RelationSlot } from "./relations.js";
import type { Alias } from "./select-items.js";

/** What a placeholder can stand for, by the role that it plays. */
interface Slots {
  term: Expression | Operator;
  alias: Alias;
  relation: RelationSlot;
  grouping: GroupingSlot;
}

/**
 * The text that node-sql-parser gets in place of the user's, and the side table that gives it meaning.
 *
 * The library misreads much of Spark SQL without complaint, so it sees only keywords and placeholders:
 * `SELECT a + 1 x FROM t SEMI JOIN u` is spelt
 * `SELECT term_0 * term_1 * term_2 AS alias_0 FROM relation_0 JOIN relation_1 JOIN relation_2`,
 * where `term_1` is the plus and `relation_1` the kind of join.
 */
export class Spelling {
  private readonly words: string[] = [];
  private readonly slots: { [Role in keyof Slots]: Slots[Role][] } = {
    term: [],
    alias: [],
    relation: [],
    grouping: [],
  };

  write(keywords: string): void {
    this.words.push(keywords);
  }

  place<Role extends keyof Slots>(role: Role, value: Slots[Role]): void {
    this.words.push(`${role}_${this.slots[role].push(value) - 1}`);
  }

  /** Writes the items of a list that `more` continues. */
  separated(separator: string, spell: () => void, more: () => boolean): void {
    spell();
    while (more()) {
      this.write(separator);
      spell();
    }
  }

  /** The only thing written, if that is one placeholder: then there is nothing to parse. */
  sole<Role extends keyof Slots>(role: Role): Slots[Role] | undefined {
    return this.words.length === 1 ? this.slots[role][0] : undefined;
  }

  parse(prefix: string): LibrarySelect {
    return parseWithLibrary(`${prefix} ${this.words.join(" ")}`);
  }

  find<Role extends keyof Slots>(role: Role, placeholder: string): Slots[Role] | undefined {
    return placeholder.startsWith(role) ? this.slots[role][Number(placeholder.slice(role.length + 1))] : undefined;
  }

  get<Role extends keyof Slots>(role: Role, placeholder: string): Slots[Role] {
    const value = this.find(role, placeholder);
    if (!value) throw misread(`the place of a ${role}`);
    return value;
  }
}

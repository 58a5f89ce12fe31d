import type { Span } from "@spillway/core/plan";
import type { Binary, Expression, GroupingAnalytics, Join, Query, Relation } from "../ast.js";
import { type Cursor, syntaxError } from "../cursor.js";
import type { Token } from "../lexer.js";
import type { Alias } from "../select-items.js";
import type { Transform } from "../transforms.js";
import { consume, type LibraryRightSide, type LibrarySelect, misread, parseWithLibrary } from "./tree.js";

/** What a placeholder can stand for, by the role that it plays. */
interface Slots {
  /** An operand: a name, a literal, or something that was parsed by itself, such as a subquery. */
  term: Expression;
  /** The name of a call. It builds our node from the arguments that the library found. */
  call: (args: Expression[]) => Expression;
  /** The marker of an operator that the library lacks. */
  operator: Binary["operator"];
  /** The bracket after IN. */
  list: Span & ({ readonly values: readonly Expression[] } | { readonly query: Query });
  /** The bracket after LIKE ANY or LIKE ALL. */
  patterns: Span & { readonly values: readonly Expression[]; readonly all: boolean };
  /** A column of USING, or the character after ESCAPE. */
  text: string;
  alias: Alias;
  relation: Relation;
  /** The marker of a kind of join that the library lacks or misreads. */
  join: Partial<Pick<Join, "type" | "natural">>;
  /** The marker of LATERAL VIEW, PIVOT or UNPIVOT. */
  transform: Transform;
  /** `trailing`: written after the list without a comma, as WITH ROLLUP is, and so about the whole list. */
  grouping: { readonly analytics: GroupingAnalytics; readonly trailing: boolean };
}

/**
 * The text that node-sql-parser gets in place of the user's, and the side table that gives it meaning.
 *
 * Keywords and operators are copied. Names and literals become placeholders, because the library changes or rejects
 * many of them. Syntax that it lacks or misreads becomes a marker: a placeholder in a position that it does read.
 * `SELECT a x FROM t SEMI JOIN u ON b <=> c` is spelt as two texts: `SELECT term_0 = operator_1 = term_2` for the
 * condition, and then `SELECT term_0 AS alias_1 FROM relation_2 JOIN relation_3 AS join_4 ON term_5`.
 */
export class Spelling {
  private readonly words: string[] = [];
  /** The user's token for each word that was copied, so that the library's errors point into the user's text. */
  private readonly tokens: (Token | undefined)[] = [];
  private readonly slots = new Map<string, Slots[keyof Slots]>();

  /** @param opening The keywords that make the words a statement. */
  constructor(private readonly opening: string) {}

  /** The position of the next word. */
  get position(): number {
    return this.words.length;
  }

  write(word: string, token?: Token): void {
    this.words.push(word);
    this.tokens.push(token);
  }

  /** Takes these keywords from the cursor and writes them, if they come next. */
  copy(cursor: Cursor, ...keys: string[]): boolean {
    const token = cursor.peek();
    if (!cursor.accept(...keys)) return false;
    this.write(keys.join(" "), token);
    return true;
  }

  replace(position: number, word: string): void {
    this.words[position] = word;
  }

  placeholder<Role extends keyof Slots>(role: Role, value: Slots[Role]): string {
    const name = `${role}_${this.slots.size}`;
    this.slots.set(name, value);
    return name;
  }

  place<Role extends keyof Slots>(role: Role, value: Slots[Role]): void {
    this.write(this.placeholder(role, value));
  }

  /** Makes the words from `position` on the arguments of a call, which `build` will turn into our node. */
  enclose(position: number, build: Slots["call"]): void {
    this.words[position] = `${this.placeholder("call", build)}( ${this.words[position] ?? ""}`;
    this.tokens.length = this.words.length;
    this.write(")");
  }

  /** The only thing written, if that is one placeholder: then there is nothing to parse. */
  sole<Role extends keyof Slots>(role: Role): Slots[Role] | undefined {
    return this.words.length === 1 ? this.find(role, this.words[0]) : undefined;
  }

  /** `cursor` stands after the tokens that were spelt, which is where a text that ends too early has its error. */
  parse(cursor: Cursor): LibrarySelect {
    const result = parseWithLibrary(`${this.opening} ${this.words.join(" ")}`);
    if (typeof result !== "number") return result;
    let end = this.opening.length;
    for (const [position, word] of this.words.entries()) {
      end += word.length + 1;
      const token = this.tokens[position];
      if (token && end > result) throw syntaxError(token);
    }
    throw cursor.error();
  }

  find<Role extends keyof Slots>(role: Role, placeholder: string): Slots[Role] | undefined {
    return placeholder.startsWith(role) ? (this.slots.get(placeholder) as Slots[Role] | undefined) : undefined;
  }

  get<Role extends keyof Slots>(role: Role, placeholder: string): Slots[Role] {
    const value = this.find(role, placeholder);
    if (value === undefined) throw misread(`the place of a ${role}`);
    return value;
  }

  /** What a node of the library's tree stands for, if it is a placeholder of this role. */
  slotAt<Role extends keyof Slots>(role: Role, node: LibraryRightSide): Slots[Role] | undefined {
    if (node.type !== "column_ref") return undefined;
    const value = this.find(role, node.column.expr.value);
    if (value !== undefined) consume(node, "column");
    return value;
  }
}

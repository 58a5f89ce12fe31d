import { type TableSource, unsupported } from "@spillway/core";
import type { ast, CatalogView, SourceReference } from "@spillway/planner";

export type CatalogEntry =
  | { readonly kind: "view"; readonly name: string; readonly view: CatalogView }
  | { readonly kind: "table"; readonly name: string; readonly source: TableSource };

/** What may precede the dot in ``csv.`path` ``. */
const PATH_FORMATS: ReadonlySet<string> = new Set(["parquet", "csv", "json"]);

/** The tables and views of one session. Names match in any case. */
export class SessionCatalog {
  private readonly temporary = new Map<string, CatalogEntry>();

  find(name: ast.Name): CatalogEntry | undefined {
    return name.length === 1 ? this.temporary.get(name[0].toLowerCase()) : undefined;
  }

  putTemporary(entry: CatalogEntry): void {
    this.temporary.set(entry.name.toLowerCase(), entry);
  }

  view(name: ast.Name): CatalogView | undefined {
    const entry = this.find(name);
    return entry?.kind === "view" ? entry.view : undefined;
  }

  names(): string[] {
    return [...this.temporary.values()].map((entry) => entry.name);
  }

  /** Where the rows of a table, a quoted path or ``format.`path` `` come from. */
  sourceOf(reference: SourceReference): TableSource | undefined {
    const source = reference.kind === "file" ? { path: reference.path } : this.namedSource(reference.name);
    if (!source || reference.options.size === 0) return source;
    if ("data" in source) throw unsupported("WITH options on a table that is not a file", reference.span);
    return { ...source, options: { ...source.options, ...Object.fromEntries(reference.options) } };
  }

  private namedSource(name: ast.Name): TableSource | undefined {
    const entry = this.find(name);
    if (entry?.kind === "table") return entry.source;
    const format = name[0].toLowerCase();
    return name.length === 2 && PATH_FORMATS.has(format) ? { path: name[1], format, sparkDefaults: true } : undefined;
  }
}

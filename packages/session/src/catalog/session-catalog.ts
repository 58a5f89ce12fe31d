import { absolutePath, findFormat, providerNamed, type TableSource } from "@spillway/core/engine";
import { DEFAULT_MODES, SpillwayError, suggestNearest, unsupported } from "@spillway/core/plan";
import {
  ANY_CASE,
  type ast,
  type Casing,
  type CatalogView,
  type FunctionReference,
  parseStatement,
  quoteName,
  type SourceReference,
  startsProgram,
  tableReferences,
} from "@spillway/planner";
import { storedProgram } from "../programs/programs.js";
import {
  CATALOG_NAME,
  DEFAULT_DATABASE,
  databaseOf,
  isGlobalNamespace,
  isValidName,
  lastPart,
  type StoredName,
} from "./names.js";
import type { Relation, StoredTable, StoredView } from "./stored.js";
import { sourceOfTable, sourceWithoutRows } from "./table-source.js";
import { Temporaries } from "./temporaries.js";
import type { Warehouse } from "./warehouse.js";

/** What lives in the warehouse has `stored`. A table has a `definition` when SQL created it. */
export type CatalogEntry = { readonly name: string } & (
  | { readonly stored: Relation; readonly database: string }
  | { readonly stored?: undefined; readonly database?: undefined }
) &
  (
    | { readonly kind: "view"; readonly view: CatalogView; readonly columnComments?: StoredView["columnComments"] }
    | { readonly kind: "table"; readonly source: TableSource; readonly definition?: StoredTable }
  );

/** Where a view or function was made. Only stored ones have a directory, and those never see a temporary table. */
export interface QueryOrigin {
  readonly database: string;
  readonly directory?: string;
  /** How a temporary view compares the names of other temporary ones. */
  readonly casing?: Casing;
}

/** The tables and views of one session. A temporary one hides a stored one, whose name always matches in any case. */
export class SessionCatalog {
  currentDatabase = DEFAULT_DATABASE;
  private readonly temporary = new Temporaries<CatalogEntry>();
  private readonly global = new Temporaries<CatalogEntry>();
  private readonly parsedViews = new WeakMap<StoredView, CatalogView>();
  private readonly origins = new WeakMap<ast.Name | ast.FileReference | FunctionReference, QueryOrigin>();

  /** @param isDryRun Tables with declared columns are taken as empty, and their files are not looked at. */
  constructor(
    readonly warehouse: Warehouse,
    readonly isDryRun = false,
    readonly casing: () => Casing = () => ANY_CASE,
  ) {}

  /** Makes the names and paths in a query keep the meaning that they have at `origin`, wherever it is used later. */
  pin(query: ast.Query | ast.Expression, origin: QueryOrigin): void {
    if (origin.directory !== undefined && startsProgram(query)) throw storedProgram();
    const pinCall = (call: FunctionReference) => void this.origins.set(call, origin);
    for (const reference of tableReferences(query, { function: pinCall }, origin.casing ?? this.casing())) {
      this.origins.set(reference.kind === "file" ? reference : reference.name, origin);
    }
  }

  /** Gives nothing for a call in the statement's own text. */
  originOf(call: FunctionReference): QueryOrigin | undefined {
    return this.origins.get(call);
  }

  /** A temporary view has only the name that is written. */
  fullName(name: ast.Name): ast.Name {
    const entry = this.find(name);
    return entry?.stored ? [CATALOG_NAME, entry.database, name[name.length - 1]] : name;
  }

  storedName(name: ast.Name): StoredName {
    const current = this.origins.get(name)?.database ?? this.currentDatabase;
    // Hive's SHOW CREATE TABLE puts one pair of backquotes around `sales.orders`. No stored name has a dot of its own.
    const parts = name.length === 1 && /^\w+\.\w+$/.test(name[0]) ? name[0].split(".") : name;
    return { database: databaseOf(parts.slice(0, -1), current), name: lastPart(parts) };
  }

  find(name: ast.Name): CatalogEntry | undefined {
    const seesTemporary = this.origins.get(name)?.directory === undefined;
    return (seesTemporary ? this.findTemporary(name) : undefined) ?? this.findStored(name);
  }

  require(name: ast.Name): CatalogEntry {
    const entry = this.find(name);
    if (entry) return entry;
    const message = `There is no table or view named ${quoteName(name)}.${suggestNearest(name.join("."), this.names())}`;
    throw new SpillwayError("TABLE_OR_VIEW_NOT_FOUND", message);
  }

  findTemporary(name: ast.Name): CatalogEntry | undefined {
    const casing = this.origins.get(name)?.casing ?? this.casing();
    return this.temporariesOf(name.slice(0, -1))?.find(name[name.length - 1], casing);
  }

  findStored(written: ast.Name): CatalogEntry | undefined {
    const name = this.storedName(written);
    const stored = this.warehouse.relation(name);
    if (!stored) return undefined;
    if (stored.kind === "view")
      return { kind: "view", ...name, stored, view: this.parseView(stored), columnComments: stored.columnComments };
    return { kind: "table", ...name, stored, definition: stored, source: this.sourceOfTable(name.database, stored) };
  }

  /** Makes the statement start again if another has replaced, altered or dropped the entry since it was found. */
  checkCurrent(entry: CatalogEntry | undefined): void {
    if (entry?.stored) this.warehouse.checkCurrent(entry, entry.stored);
  }

  putTemporary(entry: CatalogEntry, global = false): void {
    (global ? this.global : this.temporary).put(entry, this.casing());
  }

  dropTemporary(name: ast.Name): void {
    this.temporariesOf(name.slice(0, -1))?.drop(name[name.length - 1], this.casing());
  }

  view(name: ast.Name): CatalogView | undefined {
    const entry = this.find(name);
    return entry?.kind === "view" ? entry.view : undefined;
  }

  /** Every name as a query could write it, to suggest the nearest. */
  names(): string[] {
    const { warehouse } = this;
    const qualified = (database: string) => warehouse.relationNames(database).map((name) => `${database}.${name}`);
    return [
      ...this.temporaryNames([]),
      ...warehouse.relationNames(this.currentDatabase),
      ...warehouse.databaseNames().flatMap(qualified),
    ];
  }

  temporaryNames(namespace: ast.Name): string[] {
    return this.temporariesOf(namespace)?.names() ?? [];
  }

  /** Where the rows of a table, a quoted path or ``format.`path` `` come from. */
  sourceOf(reference: SourceReference): TableSource | undefined {
    const source =
      reference.kind === "file" ? { path: this.pathIn(reference, reference.path) } : this.namedSource(reference.name);
    if (!source || reference.options.size === 0) return source;
    if ("data" in source) throw unsupported("WITH options on a table that is not a file", reference.span);
    return { ...source, options: { ...source.options, ...Object.fromEntries(reference.options) } };
  }

  /** For each of a table's columns that is CHAR(n), its n. */
  charLengthsOf(reference: SourceReference): (number | undefined)[] | undefined {
    const entry = reference.kind === "table" ? this.find(reference.name) : undefined;
    if (entry?.kind !== "table" || providerNamed(entry.definition?.format)) return undefined;
    return entry.definition?.columns.map(({ length }) => (length?.kind === "char" ? length.limit : undefined));
  }

  /** In a dry run, a Delta or Iceberg table with declared columns is an empty one that serves for any of its versions. */
  standsInForVersions(reference: SourceReference): boolean {
    const entry = this.isDryRun && reference.kind === "table" ? this.find(reference.name) : undefined;
    const table = entry?.kind === "table" ? entry.definition : undefined;
    return table !== undefined && table.columns.length > 0 && providerNamed(table.format) !== undefined;
  }

  sourceOfTable(database: string, table: StoredTable): TableSource {
    if (this.isDryRun && table.columns.length > 0) return sourceWithoutRows(table);
    return sourceOfTable(table, this.warehouse.dataPath(database, table));
  }

  private namedSource(name: ast.Name): TableSource | undefined {
    const entry = this.find(name);
    if (entry?.kind === "table") return entry.source;
    const format = name[0].toLowerCase();
    if (name.length !== 2) return undefined;
    // A second part that cannot name a table is a path, so a format that we lack can be refused by its name.
    const namesPath = isValidName(name[1])
      ? (findFormat(format) || providerNamed(format)) && !this.warehouse.database(format)
      : findFormat(format) || providerNamed(format) || name[1].includes("/");
    return namesPath ? { path: this.pathIn(name, name[1]), format, sparkDefaults: true } : undefined;
  }

  private pathIn(place: ast.Name | ast.FileReference, path: string): string {
    const directory = this.origins.get(place)?.directory;
    return directory === undefined ? path : absolutePath(path, directory);
  }

  private temporariesOf(namespace: ast.Name): Temporaries<CatalogEntry> | undefined {
    if (namespace.length === 0) return this.temporary;
    return isGlobalNamespace(namespace) ? this.global : undefined;
  }

  private parseView(stored: StoredView): CatalogView {
    let view = this.parsedViews.get(stored);
    if (!view) {
      const query = parseStatement(stored.text, stored.modes);
      if (query.kind !== "query") throw new SpillwayError("INVALID_VIEW_TEXT", "A stored view's text is not a query.");
      this.pin(query, stored);
      view = {
        query,
        selected: stored.selected,
        types: stored.types,
        schemaMode: stored.schemaMode,
        columns: stored.columns,
        modes: { ...DEFAULT_MODES, ...stored.modes },
        timeZone: stored.timeZone,
      };
      this.parsedViews.set(stored, view);
    }
    return view;
  }
}

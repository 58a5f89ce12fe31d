import { ChangingTable, schemeOf, type Table, type TableSource, withoutSecrets } from "@spillway/core/engine";
import { containsKind, unsupported } from "@spillway/core/plan";
import type { ast, CatalogTable, SourceReference } from "@spillway/planner";
import type { CatalogEntry, SessionCatalog } from "../catalog/session-catalog.js";
import type { StoredTable } from "../catalog/stored.js";
import type { Settings } from "../settings/settings.js";
import { withReaderOptions } from "./reader-options.js";
import { type Evaluator, withAsOf } from "./time-travel.js";

/** What this needs of the statement that it serves. */
export interface Opener extends Evaluator {
  readonly settings: Settings;
  open(source: TableSource, options: { isHosts: boolean; isScanned: boolean }): Promise<Table>;
}

interface FoundSource {
  readonly entry?: CatalogEntry;
  readonly source: TableSource | undefined;
  /** The program gave the table, and SQL did not make it. */
  readonly isHosts: boolean;
  /** It was given for this statement alone. */
  readonly isGiven?: boolean;
}

/** Whether a TIMESTAMP column got its type from the look of a text, in a file or in the name of a folder. */
function hasGuessedTimestamps(
  source: TableSource,
  { schema, sampled, hasVersions, partitionedBy = [] }: Table,
): boolean {
  if (source.schema || hasVersions) return false;
  return schema.some(({ name, type }) => (sampled || partitionedBy.includes(name)) && containsKind(type, "timestamp"));
}

/** Opens the tables that one query reads. One that the query names twice is opened once, so both see the same files. */
export class OpenedTables {
  private readonly openings = new Map<unknown, Promise<Table>>();
  private readonly byOpening = new Map<Promise<Table>, CatalogTable>();
  private readonly byReference = new Map<SourceReference, CatalogTable>();

  /** @param tables Gets each table under the key that the plan will know it by. */
  constructor(
    private readonly opener: Opener,
    private readonly catalog: SessionCatalog,
    private readonly tables: Map<string, Table>,
    private readonly given?: ReadonlyMap<ast.Name, TableSource>,
  ) {}

  get(reference: SourceReference): CatalogTable | undefined {
    return this.byReference.get(reference);
  }

  /** A name that is no table is left for the resolver to report. */
  async openAll(references: readonly SourceReference[]): Promise<void> {
    const found = references.map((reference) => ({ reference, ...this.find(reference) }));
    // Remote tables are opened at the same time. Their errors are still reported in the order of the query.
    for (const { source, isHosts } of found)
      if (source && "path" in source && schemeOf(source.path)) this.start(source, isHosts).catch(() => {});
    for (const { reference, entry, source, isHosts, isGiven } of found) {
      try {
        if (!source) continue;
        const table = await this.openSource(source, isHosts);
        const definition =
          reference.kind === "table" && reference.isChanged && entry?.kind === "table" && entry.definition;
        const seen = definition ? this.forChanging(table, definition, entry.name) : table;
        const charLengths = this.catalog.charLengthsOf(reference) ?? seen.charLengths;
        const isAsOf = seen.isAsOf || this.catalog.standsInForVersions(reference);
        this.byReference.set(reference, isGiven ? seen : { ...seen, charLengths, isAsOf });
      } finally {
        // The folder may belong to another table by now, or to none, and then neither its files nor an error count.
        this.catalog.checkCurrent(entry);
      }
    }
  }

  private find(reference: SourceReference): FoundSource {
    const { catalog, opener } = this;
    const given = reference.kind === "table" && this.given?.get(reference.name);
    if (given) {
      if (reference.options.size > 0)
        throw unsupported("WITH options on a table given for one statement", reference.span);
      return { source: given, isHosts: true, isGiven: true };
    }
    const entry = reference.kind === "table" ? catalog.find(reference.name) : undefined;
    const source = catalog.sourceOf(reference);
    const current = source && this.withSettings(withReaderOptions(source, opener.settings), entry);
    const isHosts = entry?.kind === "table" && !entry.definition;
    return { entry, source: current && withAsOf(current, reference, opener), isHosts };
  }

  private start(source: TableSource, isHosts: boolean): Promise<Table> {
    const identity = "path" in source ? JSON.stringify([source, isHosts]) : source;
    const opening = this.openings.get(identity) ?? this.opener.open(source, { isHosts, isScanned: true });
    this.openings.set(identity, opening);
    return opening;
  }

  private async openSource(source: TableSource, isHosts: boolean): Promise<CatalogTable> {
    const opening = this.start(source, isHosts);
    const known = this.byOpening.get(opening);
    if (known) return known;
    const table = await opening;
    const { schema, statistics, readsFields } = table;
    if (this.opener.settings.get("spark.sql.timestampType") === "TIMESTAMP_NTZ" && hasGuessedTimestamps(source, table))
      throw unsupported("Inferring a timestamp from text, while TIMESTAMP means TIMESTAMP_NTZ,");
    // Data that the program holds is read from a scratch file, which means nothing to the query.
    const metadata = "path" in source ? table.metadata : undefined;
    const opened = {
      key: String(this.tables.size),
      label: "path" in source && withoutSecrets(source.path) !== source.path ? withoutSecrets(source.path) : undefined,
      schema,
      statistics,
      readsFields,
      metadata,
      charLengths: table.charLengths,
      isAsOf: table.hasVersions,
    };
    this.tables.set(opened.key, table);
    this.byOpening.set(opening, opened);
    return opened;
  }

  /** The same files, with the place of each row and with what the table declares of the values that it takes. */
  private forChanging(opened: CatalogTable, { columns }: StoredTable, name: string): CatalogTable {
    const table = ChangingTable.of(this.tables.get(opened.key), name);
    const byName = new Map(columns.map((column) => [column.name, column]));
    const declared = table.fields.map((field) => ({
      ...(byName.get(field.name) ?? { ...field, nullable: true }),
      isPartition: table.partitionedBy.includes(field.name),
    }));
    const key = String(this.tables.size);
    this.tables.set(key, table);
    return { ...opened, key, schema: table.schema, statistics: table.statistics, declared };
  }

  private withSettings(source: TableSource, entry: CatalogEntry | undefined): TableSource {
    const { settings } = this.opener;
    const isRecursive =
      settings.get("mapred.input.dir.recursive") || settings.get("mapreduce.input.fileinputformat.input.dir.recursive");
    const isHive = entry?.kind === "table" && entry.definition?.serde !== undefined;
    return isHive && isRecursive && "path" in source ? { ...source, readsSubfolders: true } : source;
  }
}

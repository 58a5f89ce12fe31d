import { setImmediate } from "node:timers/promises";
import {
  absolutePath,
  type Batch,
  type OpenContext,
  openTable,
  type ReadSettings,
  Storages,
  type Table,
  type TableSource,
  underLegacyPolicy,
} from "@spillway/core/engine";
import {
  type Field,
  type FileEncoding,
  type FunctionContext,
  functionContext,
  type LiteralExpr,
  type Query,
  type StagePlan,
} from "@spillway/core/plan";
import {
  type ast,
  type PlannedQuery,
  parseStatement,
  planQuery,
  type ResolvedQuery,
  resolveConstant,
  resolveQuery,
  tableReferences,
  writeQuery,
} from "@spillway/planner";
import type { QueryOptions, Rows } from "../backend.js";
import { sessionClosed } from "../errors.js";
import type { CreatedFunction } from "../functions/session-functions.js";
import { sqlFunctionFinder } from "../functions/sql-functions.js";
import { parameterLiteral } from "../parameters.js";
import { storedProgram } from "../programs/programs.js";
import { executionSettings, plannerSettings, sqlModes } from "../settings/component-settings.js";
import type { Settings } from "../settings/settings.js";
import { LocalScope } from "../variables/local-scope.js";
import { type SessionVariables, variableKey } from "../variables/session-variables.js";
import { ComputedTables } from "./computed-tables.js";
import type { GivenTables } from "./given-tables.js";
import { findingLateKeys } from "./late-keys.js";
import { OpenedTables } from "./opened-tables.js";
import { Restarts } from "./restarts.js";
import type { SessionState } from "./session-state.js";
import type { StatementLog } from "./statement-log.js";

const MAX_BUSY_MILLISECONDS = 20;

const MIN_ROWS_FOR_PARTS = 2 ** 17;

/**
 * Whether a file is written sooner by planning again with the encoding in the tasks. A limit or an offset would then
 * need a shuffle. A query over sampled types has run up to its first rows, and only a single stage does that cheaply.
 */
function gainsFromParts({ stages }: StagePlan, isSampled: boolean): boolean {
  const { root, output } = stages[stages.length - 1];
  if (root.kind === "limit" || (output.kind === "result" && output.offset)) return false;
  return (root.estimatedRows ?? 0) >= MIN_ROWS_FOR_PARTS && (!isSampled || stages.length === 1);
}

/** A dry run computes only rows of constants, such as the value of a variable that a later statement needs. */
function isOneRow({ stages }: StagePlan): boolean {
  return stages.length === 1 && stages[0].root.estimatedRows === 1;
}

/** A query with its names resolved against tables as they were at that moment. */
export interface BoundQuery {
  readonly resolved: ResolvedQuery;
  readonly schema: readonly Field[];
  readonly tables: ReadonlyMap<string, Table>;
}

interface StatementOptions extends QueryOptions {
  readonly log: StatementLog;
  readonly given?: GivenTables;
  /** The variables of the blocks around a statement inside `BEGIN … END`. */
  readonly locals?: LocalScope;
  /** The session itself wrote the statement on the host's behalf, so it is not confined. */
  readonly isHosts?: boolean;
}

/** The steps from a query's syntax to its rows, for one statement: `bind`, `plan`, `run`, or `query` for all three. */
export class StatementContext {
  /** As they were when the statement started. */
  readonly settings: Settings;
  readonly functionContext: FunctionContext;
  readonly restarts: Restarts;
  private variables: SessionVariables;
  private isStored = false;
  private readonly downloads: OpenContext["downloads"] = new Map();

  constructor(
    readonly state: SessionState,
    readonly sql: string,
    readonly options: StatementOptions,
  ) {
    this.variables = state.variables;
    this.settings = state.settings;
    this.restarts = new Restarts(options.signal);
    this.functionContext = functionContext({
      timeZone: this.settings.timeZone,
      modes: sqlModes(this.settings),
      database: state.currentDatabase,
      functions: state.functions.registry,
    });
  }

  /** An IDENTIFIER clause is evaluated here, so it sees the statement's parameters and the session's variables. */
  parse(): ast.Statement {
    return parseStatement(this.sql, this.functionContext.modes, (expression) => this.constant(expression).value);
  }

  async query(query: ast.Query): Promise<Rows> {
    const bound = await this.withRestarts(() => this.bind(query));
    const planned = this.plan(bound);
    const batches = this.run(bound, planned);
    const isSampled = [...bound.tables.values()].some((table) => table.sampled);
    return {
      schema: bound.schema,
      timeZone: this.functionContext.timeZone,
      ansi: this.functionContext.modes.ansi,
      batches,
      parts: gainsFromParts(planned.plan, isSampled) ? (encoding) => this.parts(bound, encoding, batches) : undefined,
      isSampled,
      revise: async (error) => ((await this.restarts.follows(error)) ? this.query(query) : undefined),
    };
  }

  private async *parts(
    bound: BoundQuery,
    encoding: FileEncoding,
    replaced: AsyncGenerator<Batch, void>,
  ): AsyncGenerator<Batch> {
    await replaced.return();
    yield* this.run(bound, this.plan({ resolved: writeQuery(bound.resolved, encoding) }));
  }

  /** Repeats `attempt`, which must bind anew and deliver nothing, while it fails in a way that a fresh start mends. */
  async withRestarts<T>(attempt: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!(await this.restarts.follows(error))) throw error;
      }
    }
  }

  /** `draft` is a function that the query may call, though it has not been created yet. */
  bind(query: ast.Query, draft?: CreatedFunction): Promise<BoundQuery> {
    return findingLateKeys((tables) => this.bindTo(query, tables, draft), this.options.signal);
  }

  private async bindTo(query: ast.Query, tables: Map<string, Table>, draft?: CreatedFunction): Promise<BoundQuery> {
    const { catalog } = this.state;
    const given = this.options.given?.namedIn(query);
    const view = (name: ast.Name) => (given?.has(name) ? undefined : catalog.view(name));
    const functions = this.sqlFunctions(draft);
    const definitions = { view, function: functions.find };
    const opened = new OpenedTables(this, catalog, tables, given);
    await opened.openAll(tableReferences(query, definitions, catalog.casing()));
    const resolved = resolveQuery(query, {
      ...this.functionContext,
      functions: functions.withStoredClasses(this.functionContext.functions),
      catalog: {
        table: (reference) => opened.get(reference),
        ...definitions,
        fullName: (name) => catalog.fullName(name),
        names: () => catalog.names(),
      },
      parameter: this.parameter,
      sessionVariable: this.sessionVariable,
      checkProgram: this.checkProgram,
    });
    const schema = resolved.columns.map(({ name, attribute, nullable }) => ({ name, type: attribute.type, nullable }));
    return { resolved, schema, tables };
  }

  constant(node: ast.Expression): LiteralExpr {
    const functions = this.sqlFunctions();
    tableReferences(node, { function: functions.find });
    return resolveConstant(node, {
      ...this.functionContext,
      functions: functions.withStoredClasses(this.functionContext.functions),
      catalog: { table: () => undefined, function: functions.find },
      parameter: this.parameter,
      sessionVariable: this.sessionVariable,
    });
  }

  /** For SQL that later statements resolve again, which cannot use this one's parameters or the tables given for it. */
  withoutParameters(): StatementContext {
    return new StatementContext(this.state, this.sql, {
      ...this.options,
      args: undefined,
      given: undefined,
      locals: undefined,
    });
  }

  /** For SQL that is stored in the warehouse, which must mean the same in every session. */
  withoutSessionValues(): StatementContext {
    const context = this.withoutParameters();
    context.variables = new Map();
    context.isStored = true;
    return context;
  }

  /** For the statement that EXECUTE IMMEDIATE runs. The log goes on showing the outer text. */
  forInnerStatement(sql: string, args: QueryOptions["args"]): StatementContext {
    // The text may have been built from a parameter or a secret.
    this.options.log.holdsSecret ||= this.isConfidential;
    // As in Spark, the text cannot read a script's variables.
    const locals = this.options.locals && new LocalScope(undefined);
    return new StatementContext(this.state, sql, { ...this.options, args, locals });
  }

  /** For a statement inside `BEGIN … END`. It sees the settings and the variables as they are now. */
  forPiece(sql: string, locals: LocalScope): StatementContext {
    return new StatementContext(this.state, sql, { ...this.options, locals });
  }

  /** Whether the statement has met a value that must stay out of logs: a parameter, or a confidential variable. */
  get isConfidential(): boolean {
    return this.options.log.usesParameters;
  }

  private sqlFunctions(draft?: CreatedFunction) {
    return sqlFunctionFinder(this.state, { draft, isStored: this.isStored });
  }

  private readonly checkProgram = () => {
    if (this.isStored) throw storedProgram();
    if (!this.state.catalog.isDryRun) this.state.programs.check("Piping rows through a program");
  };

  private readonly sessionVariable = (name: ast.Name) => {
    const local = this.options.locals?.find(name);
    if (local) return local.variables.get(local.key)?.value;
    const key = variableKey(name);
    const variable = key === undefined ? undefined : this.variables.get(key);
    if (variable?.confidential) this.options.log.usesParameters = true;
    return variable?.value;
  };

  private readonly parameter = (key: string | number) => {
    this.options.log.usesParameters = true;
    return parameterLiteral(this.options.args, key, this.functionContext);
  };

  /**
   * @param isRead A look at a table that takes none of its rows is not a read, so a later commit to it is no conflict.
   * @param isHosts The path was not named by SQL, so a confined session may read it too.
   */
  open(source: TableSource, { isRead = true, isHosts = false, isScanned = false } = {}): Promise<Table> {
    const context = this.openContext;
    const { engine, catalog } = this.state;
    if (isScanned && !catalog.isDryRun)
      Object.assign(context, { onListed: (bytes: number) => engine.expectInput(bytes) });
    if (isHosts && "path" in source) Object.assign(context, { storages: context.storages.including(source.path) });
    const opened = "path" in source ? { ...source, options: this.fileOptions(source.options) } : source;
    return openTable(opened, isRead ? context : Object.assign(context, { reads: undefined }));
  }

  /** The options of a file under this statement's settings. */
  fileOptions(options: ReadSettings["options"]): ReadSettings["options"] {
    if (!options || this.functionContext.modes.timeParser !== "LEGACY") return options;
    return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, underLegacyPolicy(name, value)]));
  }

  /** Each call gives an object that has listed nothing yet. */
  get storages(): Storages {
    const { network, confinement } = this.state;
    const { signal, isHosts } = this.options;
    return new Storages({
      network,
      confinement: isHosts ? undefined : confinement,
      settings: this.settings.ofStorages,
      signal,
    });
  }

  /** A LOCATION as the catalog stores it. A confined session may not leave other sessions one that it cannot use itself. */
  location(written: string): string {
    this.storages.confinement.checkRead(written);
    return absolutePath(written);
  }

  get openContext(): OpenContext {
    const { state } = this;
    return {
      storages: this.storages,
      spools: state.spools,
      downloads: this.downloads,
      reads: this.restarts.reads,
      get scratchDirectory() {
        return state.scratchDirectory;
      },
      timeZone: this.functionContext.timeZone,
      signal: this.options.signal,
    };
  }

  plan({ resolved }: Pick<BoundQuery, "resolved">): PlannedQuery {
    return planQuery(resolved, plannerSettings(this.settings, this.state.engine.memoryBytes));
  }

  /** Starts when the first batch is asked for. */
  async *run(
    { tables }: Pick<BoundQuery, "tables">,
    planned: PlannedQuery,
    hooks?: Pick<Query, "listener" | "onCode">,
  ): AsyncGenerator<Batch, void, undefined> {
    if (
      this.state.catalog.isDryRun &&
      !(tables.size === 0 && planned.computed.tables.length === 0 && isOneRow(planned.plan))
    )
      return;
    if (planned.computed.tables.length === 0) return yield* this.runStages(tables, planned, hooks);
    if (this.state.closed) throw sessionClosed();
    const computed = new ComputedTables(this, tables, this.state.engine.scratchDirectory);
    try {
      await computed.provide(planned, true);
      yield* this.runStages(computed.tables, planned, hooks);
    } finally {
      computed.delete();
    }
  }

  /** Runs a plan whose tables are all there. */
  async *runStages(
    tables: ReadonlyMap<string, Table>,
    { plan, description, replan, replanWithoutBroadcast, fastPaths }: PlannedQuery,
    { listener, onCode }: Pick<Query, "listener" | "onCode"> = {},
  ): AsyncGenerator<Batch, void, undefined> {
    const { state, settings, options } = this;
    if (state.closed) throw sessionClosed();
    const batches = state.engine.run({
      plan,
      description,
      replan,
      replanWithoutBroadcast,
      fastPaths,
      tables,
      onCode,
      settings: executionSettings(settings),
      sql: options.log.sql,
      conf: settings.written,
      signal: options.signal,
      listener: (event) => {
        if ("queryId" in event) options.log.record(event);
        listener?.(event);
        options.onEvent?.(event);
      },
    });
    // Batches that are ready arrive without a turn of the event loop, which timers and signals need in order to cancel.
    let lastTurn = performance.now();
    for await (const batch of batches) {
      yield batch;
      if (performance.now() - lastTurn < MAX_BUSY_MILLISECONDS) continue;
      await setImmediate();
      lastTurn = performance.now();
    }
  }
}

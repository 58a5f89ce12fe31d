/** The messages of `protocol.ts` as objects. */
import type { StageProgress } from "../backend.js";

export interface SparkType {
  /** Names the property that is set; absent for a type newer than our declarations. */
  readonly kind?: string;
  readonly decimal?: { readonly precision?: number; readonly scale?: number };
  readonly yearMonth?: Units;
  readonly dayTime?: Units;
  readonly array?: { readonly element: SparkType };
  readonly map?: { readonly key: SparkType; readonly value: SparkType };
  readonly struct?: { readonly fields: readonly { name?: string; type: SparkType; nullable?: boolean }[] };
  readonly userDefined?: { readonly stored?: SparkType };
}

export interface Units {
  readonly from?: number;
  readonly to?: number;
}

export type Literal = Readonly<Record<string, unknown>>;

export interface Sql {
  readonly text: string;
  readonly named: Readonly<Record<string, { readonly literal: Literal }>>;
}

export interface Files {
  readonly format: string;
  readonly paths: readonly string[];
  readonly options: Readonly<Record<string, string>>;
  readonly schema?: string;
}

export type Relation =
  | { readonly sql: Sql }
  | { readonly read: { readonly files: Files } }
  | { readonly upload: { readonly arrow?: Uint8Array; readonly schema: string } };

export type Command =
  | { readonly runSql: { readonly input: Relation } }
  | { readonly createView: { readonly input: Relation; readonly name: string; readonly replace: boolean } };

export type Plan = { readonly relation: Uint8Array } | { readonly command: Command };

export interface Response {
  /** Changes when the server has lost our session, and with it our views and settings. */
  readonly serverSessionId?: string;
}

export interface ExecutePlanResponse extends Response {
  readonly responseId?: string;
  readonly schema?: SparkType;
  readonly batch?: { readonly rowCount?: number; readonly data: Uint8Array; readonly firstRow?: number };
  readonly sqlResult?: { readonly relation?: Uint8Array };
  readonly progress?: { readonly stages: readonly Partial<StageProgress>[] };
  readonly complete?: object;
}

export interface AnalyzePlanResponse extends Response {
  readonly schema: { readonly type: SparkType };
}

export interface ConfigResponse extends Response {
  readonly pairs: readonly { readonly key: string; readonly value?: string }[];
}

export interface FetchErrorDetailsResponse {
  /** The error itself, then its cause, and so on. */
  readonly chain: readonly { readonly message?: string }[];
}

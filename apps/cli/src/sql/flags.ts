export const OUTPUT_FORMATS = ["table", "csv", "json", "jsonl"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface SqlFlags {
  readonly execute?: readonly string[];
  readonly file?: readonly string[];
  readonly init?: readonly string[];
  readonly table?: Readonly<Record<string, string>>;
  readonly conf?: Readonly<Record<string, string>>;
  readonly memory?: string;
  readonly threads?: string;
  readonly remote?: string;
  readonly format?: OutputFormat;
  readonly output?: string;
}

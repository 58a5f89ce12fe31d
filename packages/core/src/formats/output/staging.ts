import { unsupported } from "../../errors.js";
import type { WriteTarget } from "../../plan/stage-plan.js";
import type { Field } from "../../types/data-type.js";

export interface OutputSettings {
  readonly path: string;
  /** By default it comes from the path's extension. */
  readonly format?: string;
  readonly schema: readonly Field[];
  readonly options?: Readonly<Record<string, string>>;
  readonly timeZone: string;
  /** CSV has no header unless the options ask for one. */
  readonly sparkDefaults?: boolean;
}

export interface FolderOutput extends OutputSettings {
  /** `overwrite-partitions` replaces only the partitions that get rows. */
  readonly mode: "append" | "overwrite" | "overwrite-partitions";
  /** Positions in the schema. */
  readonly partitionBy?: readonly number[];
}

export interface StagedOutput {
  /** For the write operator. */
  readonly target: WriteTarget;
  /** @param files The paths that the write operator gave. Files of failed attempts are left out. */
  commit(files: readonly string[]): Promise<void>;
  /** Removes what was staged. Does nothing after a commit, so it suits a `finally`. */
  abort(): Promise<void>;
}

/** Prepares a write to a folder, which keeps its old content until `commit`. */
export async function stageOutput(_output: FolderOutput): Promise<StagedOutput> {
  throw unsupported("Writing files");
}

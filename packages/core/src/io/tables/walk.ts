/** Walks down from a folder to its data files, in any storage. */

import { rootOf } from "../commit/commit-log.js";
import { LEADS_OUTSIDE, notAllowed } from "../storage/confinement.js";
import { childPath } from "../storage/paths.js";
import { acidTable, cannotRead } from "../storage/read-errors.js";
import type { Entry, Lister } from "../storage/storage.js";
import { type ProvidedFolder, providerAround, providerAt } from "./providers.js";
import type { ListedFile } from "./source.js";
import { committedNames, SINK_LOG } from "./streaming-sink.js";

/** A file or folder that a walk has reached, with what it learnt on the way. */
export interface Place {
  readonly entry: Entry;
  /** The path as the user would write it. */
  readonly label: string;
  /** The folders between the start of the walk and this place. */
  readonly folders: readonly string[];
  /** The targets of the links that led here. */
  readonly links: readonly string[];
  /** The table of another format that this place is part of. */
  readonly provided?: ProvidedFolder;
  /** Within a streaming sink, the names of the files that count. */
  readonly committed?: ReadonlySet<string>;
}

/** Spark's rule: markers such as `_SUCCESS`, checksums and files that are still being copied are not data. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || (name.startsWith("_") && !name.includes("=")) || name.endsWith("._COPYING_");
}

/** Hive's transactional tables keep each change in a folder that is named after its transactions, padded to seven digits. */
const ACID_FOLDER = /^(?:base_0\d{6}|(?:delete_)?delta_\d{7}_\d{7}(?:_\d{4})?)(?:_v\d+)?$/;

export class Walk {
  constructor(
    readonly lister: Lister,
    private readonly signal?: AbortSignal,
  ) {}

  /** A walk may start inside a table, whose root then says how its files are to be taken. */
  async start(entry: Entry, label: string): Promise<Place> {
    const place = { entry, label, folders: [], links: [] };
    if (entry.kind !== "folder") return place;
    const root = rootOf(entry.path);
    const isInSink = root !== entry.path && (await this.lister.stat(childPath(root, SINK_LOG)));
    return {
      ...place,
      provided: await providerAround(entry.path, this.lister),
      committed: isInSink ? await committedNames(root, this.lister) : undefined,
    };
  }

  /** What a folder holds, without the hidden names. */
  async children(place: Place, isStart: boolean): Promise<Place[]> {
    this.signal?.throwIfAborted();
    const { entry, label } = place;
    if (entry.kind !== "folder") return [];
    const { path, target, name } = entry;
    if (target !== undefined && place.links.includes(target)) throw cannotRead(label, "its links go in a circle.");
    const entries = await this.lister.list(path);
    if (entries.some((child) => child.kind === "folder" && ACID_FOLDER.test(child.name))) throw acidTable(label);
    const committed = await this.committedIn(place, entries);
    const inherited = {
      folders: isStart ? [] : [...place.folders, name],
      links: target === undefined ? place.links : [...place.links, target],
      provided: place.provided ?? (await providerAt(path, this.lister, entries)),
      committed,
    };
    const prefix = childPath(label, "x").slice(0, -1);
    return entries
      .filter((child) => !isHidden(child.name) && (child.kind !== "file" || (committed?.has(child.name) ?? true)))
      .map((child) => ({ ...inherited, entry: child, label: prefix + child.name }));
  }

  /** Everything but folders, at any depth. Subfolders are listed at the same time, which a distant storage needs. */
  async leaves(place: Place, isStart: boolean): Promise<Place[]> {
    if (place.entry.kind !== "folder") return [place];
    const children = await this.children(place, isStart);
    const below = await Promise.all(children.filter(isFolder).map((child) => this.leaves(child, false)));
    const leaves = children.filter((child) => !isFolder(child)).concat(below.flat());
    const committed = children[0]?.committed;
    if (committed && !place.committed) checkComplete(place.label, committed, leaves);
    return leaves;
  }

  private async committedIn(place: Place, entries: readonly Entry[]): Promise<Place["committed"]> {
    return entries.some(({ name }) => name === SINK_LOG)
      ? committedNames(place.entry.path, this.lister)
      : place.committed;
  }
}

export function isFolder({ entry }: Place): boolean {
  return entry.kind === "folder";
}

function checkComplete(label: string, committed: ReadonlySet<string>, leaves: readonly Place[]): void {
  const found = new Set(leaves.map(({ entry }) => entry.name));
  const missing = [...committed].find((name) => !found.has(name));
  if (missing !== undefined) throw cannotRead(label, `its ${SINK_LOG} lists ${missing}, which is not there.`);
}

export function fileAt({ entry, label, folders }: Place): ListedFile {
  if (entry.kind === "unreadable" && entry.problem === LEADS_OUTSIDE) throw notAllowed(label);
  if (entry.kind !== "file") throw cannotRead(label, entry.kind === "unreadable" ? entry.problem : "it is not a file.");
  const { path, size, version, modified, changed, via } = entry;
  return { path, label, size, version, modified, changed, via, folders };
}

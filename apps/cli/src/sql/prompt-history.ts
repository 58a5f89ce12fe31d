import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { redactText, spillwayHome } from "@spillway/session";

export const HISTORY_SIZE = 1000;

/** What has been typed at the prompt, in a private file. The prompt works on if the file cannot be used. */
export class PromptHistory {
  /** Newest first, as readline keeps them. */
  readonly entries: string[] = [];
  private readonly path = join(spillwayHome(), "prompt-history");

  constructor() {
    this.ignoringFailure(() => {
      const lines = readFileSync(this.path, "utf8").split("\n").filter(Boolean);
      const kept = lines.slice(-HISTORY_SIZE);
      this.entries.push(...kept.toReversed());
      if (lines.length > 2 * HISTORY_SIZE) writeFileSync(this.path, `${kept.join("\n")}\n`);
    });
  }

  /** A statement of several lines is recalled as one, unless a comment or a string depends on its line breaks. */
  add(lines: readonly string[]): void {
    const canJoin = lines.every((line) => !line.includes("--") && line.split(/['"`]/).length % 2 === 1);
    const added = canJoin ? [lines.map((line) => line.trim()).join(" ")] : lines;
    if (added[0] === this.entries[0] && added.length === 1) return;
    this.entries.unshift(...added.toReversed());
    this.ignoringFailure(() => {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      appendFileSync(this.path, `${redactText(added.join("\n"))}\n`, { mode: 0o600 });
    });
  }

  private ignoringFailure(action: () => void): void {
    try {
      action();
    } catch {}
  }
}

import type { FindingRecord } from "@spillway/history/view";
import { queryPath, stagePath } from "@/lib/paths";
import { Link } from "./link";

export function Findings({ slug, findings }: { slug: string; findings: readonly FindingRecord[] }) {
  return findings.map(({ scope, position, title, evidence, action, settings, stageId, queryId }) => (
    <article key={`${scope} ${position}`} className="finding">
      <header>
        <h3>{title}</h3>
        {queryId !== null && <Link href={queryPath(slug, queryId)}>Query {queryId}</Link>}
        {stageId !== null && <Link href={stagePath(slug, stageId)}>Stage {stageId}</Link>}
      </header>
      <p>{evidence}</p>
      <p className="muted">{action}</p>
      <pre>
        {Object.entries(settings)
          .map(([key, value]) => `--conf ${key}=${value}`)
          .join("\n")}
      </pre>
    </article>
  ));
}

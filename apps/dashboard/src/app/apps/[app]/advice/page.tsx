import { Findings } from "@/components/findings";
import { Pager } from "@/components/pager";
import { Empty, Section } from "@/components/parts";
import { applicationOf, type PageProps, searchOf } from "@/lib/page-props";

export default async function Advice(props: PageProps) {
  const application = await applicationOf(props);
  const { rows, page, total } = await application.findings(await searchOf(props));
  if (total === 0) {
    return (
      <Empty>
        <h2>Nothing to change</h2>
        <p>
          This run was checked for the wrong shuffle writer, skew, spill, tiny tasks, missed broadcasts, useless partial
          aggregation, repeated failures and idle cores.
        </p>
      </Empty>
    );
  }
  return (
    <Section title="Advice" note="Try one change at a time, then compare the two runs">
      <Findings slug={application.record.slug} findings={rows} />
      <Pager page={page} total={total} />
    </Section>
  );
}

import { Filters } from "@/components/filters";
import { Section } from "@/components/parts";
import { RUN_STATUSES } from "@/components/query-table";
import { StageTable } from "@/components/stage-table";
import { applicationOf, type PageProps, searchOf } from "@/lib/page-props";

export default async function Stages(props: PageProps) {
  const application = await applicationOf(props);
  return (
    <Section title="Stages" aside={<Filters placeholder="Search stages" statuses={[...RUN_STATUSES, "skipped"]} />}>
      <StageTable slug={application.record.slug} rows={await application.stages(await searchOf(props))} />
    </Section>
  );
}

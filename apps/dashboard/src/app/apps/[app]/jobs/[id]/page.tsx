import { parseId } from "@spillway/history/view";
import { notFound } from "next/navigation";
import { Section } from "@/components/parts";
import { StageTable } from "@/components/stage-table";
import { applicationOf, type PageProps, searchOf } from "@/lib/page-props";

export default async function Job(props: PageProps) {
  const application = await applicationOf(props);
  const jobId = parseId((await props.params).id) ?? notFound();
  return (
    <Section
      title={`Job ${jobId}`}
      note="The stages that this job started. A skipped stage's output was already there."
    >
      <StageTable slug={application.record.slug} rows={await application.stages(await searchOf(props), { jobId })} />
    </Section>
  );
}

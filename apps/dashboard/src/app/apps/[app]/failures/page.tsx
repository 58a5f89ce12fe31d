import { type FailureRecord, formatCount } from "@spillway/history/view";
import { Link } from "@/components/link";
import { Empty, ErrorText, Section, StatusMark } from "@/components/parts";
import { figureColumn, Table } from "@/components/table";
import { Time } from "@/components/time";
import { applicationOf, type PageProps, searchOf } from "@/lib/page-props";
import { applicationPath, stagePath, taskPath } from "@/lib/paths";

export default async function Failures(props: PageProps) {
  const application = await applicationOf(props);
  const { slug, failedWork } = application.record;
  const search = await searchOf(props);
  const groups = await application.failureGroups();
  const chosen = groups.find(({ cause }) => cause === search.cause) ?? groups[0];
  if (!chosen) {
    return (
      <Empty>
        <h2>No task failed</h2>
        {failedWork > 0 && (
          <p>
            Something failed outside its tasks: see the{" "}
            <Link href={applicationPath(slug, "/queries?status=failed")}>queries</Link> and{" "}
            <Link href={applicationPath(slug, "/jobs?status=failed")}>jobs</Link>.
          </p>
        )}
      </Empty>
    );
  }
  return (
    <>
      <Section title="Causes" note="Messages that differ only in their numbers count as one cause">
        <Table
          label="Causes"
          rows={groups}
          columns={[
            {
              title: "Cause",
              kind: "wrap",
              cell: (group) => (
                <Link
                  className={group === chosen ? "strong" : undefined}
                  href={`?${new URLSearchParams({ cause: group.cause })}`}
                >
                  {group.cause}
                </Link>
              ),
            },
            figureColumn("Attempts", "attempts", formatCount),
            {
              title: "Recovered",
              cell: ({ attempts, recovered }) => (
                <StatusMark
                  status={recovered === attempts ? "succeeded" : "failed"}
                  label={`${formatCount(recovered)} of ${formatCount(attempts)}`}
                />
              ),
            },
          ]}
        />
      </Section>
      <Section title="Failed attempts" note={chosen.cause}>
        <Table
          label="Failed attempts"
          rows={await application.failures(search, chosen.cause)}
          columns={[
            {
              title: "Task",
              id: "taskId",
              cell: (failure) => <Link href={taskPath(slug, failure)}>Task {failure.taskId}</Link>,
            },
            {
              title: "Stage",
              id: "stageId",
              cell: ({ stageId, stageAttempt }) => (
                <Link href={stagePath(slug, stageId, stageAttempt)}>Stage {stageId}</Link>
              ),
            },
            { title: "Partition", kind: "number", cell: (failure) => failure.partitionId },
            { title: "Attempt", kind: "number", cell: (failure) => failure.attempt },
            { title: "Worker", id: "executorId", cell: (failure) => failure.executorId },
            { title: "Failed at", cell: (failure) => <Time value={failure.time} /> },
            { title: "Outcome", cell: (failure) => <Outcome slug={slug} failure={failure} /> },
            { title: "Error", kind: "wrap", cell: (failure) => <ErrorText text={failure.message} /> },
          ]}
        />
      </Section>
    </>
  );
}

function Outcome({
  slug,
  failure: { stageId, recoveredBy, recoveredInAttempt },
}: {
  slug: string;
  failure: FailureRecord;
}) {
  if (recoveredBy === null) return <StatusMark status="failed" label="not recovered" />;
  return (
    <Link href={taskPath(slug, { stageId, stageAttempt: recoveredInAttempt ?? 0, taskId: recoveredBy })}>
      <StatusMark status="succeeded" label={`recovered by task ${recoveredBy}`} />
    </Link>
  );
}

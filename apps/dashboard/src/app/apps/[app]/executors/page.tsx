import { formatBytes, formatCount, formatDuration } from "@spillway/history/view";
import { Section, StatusMark } from "@/components/parts";
import { figureColumn, Table } from "@/components/table";
import { Time } from "@/components/time";
import { applicationOf, type PageProps, searchOf } from "@/lib/page-props";

export default async function Executors(props: PageProps) {
  const application = await applicationOf(props);
  const note = application.record.engine === "spillway" && "Each is a worker thread. The driver is the calling thread.";
  return (
    <Section title="Executors" note={note}>
      <Table
        label="Executors"
        rows={await application.executors(await searchOf(props))}
        empty="No executor has started."
        columns={[
          {
            title: "Executor",
            cell: (row) => (
              <>
                <span className="strong">{row.executorId}</span>
                <small>{row.hostPort}</small>
              </>
            ),
          },
          { title: "Added", id: "addTime", cell: (row) => <Time value={row.addTime} /> },
          figureColumn("Cores", "totalCores", formatCount),
          figureColumn("Tasks", "completedTasks", formatCount),
          figureColumn("Failed", "failedTasks", formatCount),
          figureColumn("Task time", "totalDuration", formatDuration),
          figureColumn("GC time", "totalGCTime", formatDuration),
          figureColumn("Input", "totalInputBytes", formatBytes),
          figureColumn("Shuffle read", "totalShuffleRead", formatBytes),
          figureColumn("Shuffle write", "totalShuffleWrite", formatBytes),
          {
            title: "Removed",
            kind: "wrap",
            cell: (row) =>
              row.removeTime !== null && <StatusMark status="killed" label={row.removeReason ?? "removed"} />,
          },
        ]}
      />
    </Section>
  );
}

import type { Settings } from "@spillway/history/view";
import { Table } from "./table";

export function SettingsTable({ label, settings }: { label: string; settings: Settings }) {
  return (
    <Table
      label={label}
      rows={Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1))}
      columns={[
        { title: "Key", cell: ([key]) => <code className="setting-key">{key}</code> },
        { title: "Value", kind: "wrap", cell: ([, value]) => <code>{value}</code> },
      ]}
    />
  );
}

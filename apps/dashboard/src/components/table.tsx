import type { Listing } from "@spillway/history/view";
import { Fragment, type ReactNode } from "react";
import { Pager } from "./pager";
import { Empty } from "./parts";
import { TableView } from "./table-view";

export interface Column<Row> {
  title: string;
  /** The stored column, for sorting. */
  id?: string;
  /** `wide` takes the spare width and cuts its text short; `wrap` takes it and wraps. */
  kind?: "number" | "wide" | "wrap";
  cell: (row: Row) => ReactNode;
}

/** Zero shows as a dash, so that the figures that matter stand out. */
export function figure(value: number | null | undefined, format: (value: number) => string): ReactNode {
  return value ? format(value) : <span className="faint">–</span>;
}

export function figureColumn<Key extends string>(
  title: string,
  id: Key,
  format: (value: number) => string,
): Column<Record<NoInfer<Key>, number | null>> {
  return { title, id, kind: "number", cell: (row) => figure(row[id], format) };
}

interface Props<Row> {
  label: string;
  columns: Column<NoInfer<Row>>[];
  rows: Listing<Row> | Row[];
  empty?: ReactNode;
}

export function Table<Row>({ label, columns, rows, empty = "Nothing matches." }: Props<Row>) {
  const listing = Array.isArray(rows) ? undefined : rows;
  const shown = Array.isArray(rows) ? rows : rows.rows;
  if (shown.length === 0) return <Empty>{empty}</Empty>;
  const heads = columns.map(({ id, title, kind }, at) => ({
    id: id ?? String(at),
    title,
    className: kind,
    sortable: listing?.sortable.includes(id ?? "") ?? false,
  }));
  const cells = shown.map((row) => columns.map(({ title, cell }) => <Fragment key={title}>{cell(row)}</Fragment>));
  return (
    <>
      <TableView
        label={label}
        heads={heads}
        rows={cells}
        sorting={listing && { id: listing.sort, desc: listing.descending }}
      />
      {listing && <Pager page={listing.page} total={listing.total} />}
    </>
  );
}

"use client";

import { getCoreRowModel, useReactTable } from "@tanstack/react-table";
import { type ReactNode, useMemo } from "react";
import { Link } from "./link";
import { useAddress } from "./use-address";

export interface ColumnHead {
  id: string;
  title: string;
  className?: string;
  sortable: boolean;
}

interface Props {
  label: string;
  heads: ColumnHead[];
  rows: ReactNode[][];
  sorting?: { id: string; desc: boolean };
}

/** Draws rows that the server has already sorted and paged. A column's heading is a link to the same table sorted by it. */
export function TableView({ label, heads, rows, sorting }: Props) {
  const address = useAddress();
  const columns = useMemo(
    () =>
      heads.map(({ id, sortable }, at) => ({ id, enableSorting: sortable, accessorFn: (row: ReactNode[]) => row[at] })),
    [heads],
  );
  const table = useReactTable({
    data: rows,
    columns,
    state: { sorting: sorting ? [sorting] : [] },
    manualSorting: true,
    manualPagination: true,
    sortDescFirst: true,
    enableSortingRemoval: false,
    getCoreRowModel: getCoreRowModel(),
  });
  return (
    <div className="table-frame">
      <table aria-label={label}>
        <thead>
          <tr>
            {table.getFlatHeaders().map(({ id, column, index }) => {
              const sorted = column.getIsSorted();
              const title = heads[index]?.title;
              return (
                <th
                  key={id}
                  scope="col"
                  className={heads[index]?.className}
                  aria-sort={sorted ? `${sorted}ending` : undefined}
                >
                  {column.getCanSort() ? (
                    <Link
                      scroll={false}
                      href={address({ sort: id, order: column.getNextSortingOrder() || "", page: "" })}
                    >
                      {title}
                    </Link>
                  ) : (
                    title
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map((row) => (
            <tr key={row.id}>
              {row.getAllCells().map((cell, at) => (
                <td key={cell.id} className={heads[at]?.className}>
                  {cell.getValue<ReactNode>()}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

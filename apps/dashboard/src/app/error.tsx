"use client";

import { Empty } from "@/components/parts";

export default function ErrorPage() {
  return (
    <Empty>
      <h2>This page could not be loaded</h2>
      <p>
        The database may be unreachable. The terminal that runs <code>spillway history</code> has the error.
      </p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </Empty>
  );
}

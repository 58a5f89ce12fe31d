export const PARTITIONS = 36;

/** The hint pins a shuffle on the skewed key, though `courses` is small enough to broadcast. */
const JOIN = `SELECT /*+ SHUFFLE_HASH(courses, payments) */ carts.order_id, user_id, added_on, title, price, paid
FROM carts
JOIN courses ON carts.course_id = courses.course_id
LEFT JOIN payments ON carts.order_id = payments.order_id`;

const AGGREGATION = `SELECT course_id, count(*) AS carts, max(added_on) AS last_added_on
FROM carts
GROUP BY course_id`;

export interface DemoRun {
  /** The value of `spillway.demo.run`. */
  readonly name: string;
  readonly title: string;
  readonly threshold: number;
  readonly sql: string;
  readonly deletesFile?: boolean;
}

export const RUNS: readonly DemoRun[] = [
  { name: "bypass", title: "threshold 200", threshold: 200, sql: JOIN },
  { name: "serialized", title: "threshold 30", threshold: 30, sql: JOIN },
  { name: "aggregation", title: "aggregation", threshold: 200, sql: AGGREGATION },
  { name: "recovery", title: "recovery", threshold: 200, sql: JOIN, deletesFile: true },
];

/** Times are milliseconds and sizes are bytes. */
export interface Measurement {
  writers: string[];
  reasons: string[];
  rows: number;
  wallTime: number;
  mapTaskTime: number;
  writeTime: number;
  shuffleBytes: number;
  peakMapTaskMemory: number;
  peakProcessMemory: number;
  spilledBytes: number;
  failedTasks: number;
  /** Map tasks that ran again because their output was lost. */
  repeatedMapTasks: number;
  deletedFile?: string;
}

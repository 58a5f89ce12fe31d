/** The entry point of a worker thread: it runs the tasks it is sent, one at a time, or is a session's network thread. */

import { parentPort, workerData } from "node:worker_threads";
import { fitBallastTo } from "./data/memory/native-garbage.js";
import { PagePool } from "./data/memory/page-pool.js";
import { adoptWasmModule, arena } from "./data/wasm/instance.js";
import { runTask } from "./execution/scheduler/run-task.js";
import type { Task } from "./execution/scheduler/task.js";
import type { WorkerSetup } from "./execution/scheduler/worker-pool.js";
import { NetworkThread } from "./io/storage/remote/network-thread.js";
import type { NetworkSetup } from "./io/storage/remote/protocol.js";

const setup = workerData as WorkerSetup | NetworkSetup;
if (!("channel" in setup)) serveTasks(setup);
else if (parentPort) new NetworkThread(parentPort).serve(setup);

function serveTasks({ pages, cancelled, wasmModule }: WorkerSetup): void {
  const pool = new PagePool(pages);
  adoptWasmModule(wasmModule);

  parentPort?.on("message", (task: Task) => {
    fitBallastTo(task.quota);
    const outcome = runTask(task, pool, () => Atomics.load(cancelled, 0) !== 0);
    parentPort?.postMessage({ ...outcome, arenaBytes: arena().reachedBytes });
  });
}

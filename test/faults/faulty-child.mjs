// Runs the queries that it is sent on one Session, each with a fault, and says what each gave and left behind.
import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { Session } from "spillway";
import { arm, observe } from "./fs-faults.cjs";

const folder = process.env.FAULTY_FOLDER;
const session = new Session(JSON.parse(process.argv[2]));

function openScratchFiles() {
  if (!existsSync("/proc/self/fd")) return [];
  const targets = readdirSync("/proc/self/fd").map((fd) => {
    try {
      return readlinkSync(`/proc/self/fd/${fd}`);
    } catch {
      return "";
    }
  });
  return targets.filter((target) => target.startsWith(folder));
}

process.on("message", async ({ sql, fault }) => {
  const outcome = { events: [] };
  arm(fault);
  try {
    outcome.rows = await (await session.sql(sql, { onEvent: (event) => outcome.events.push(event) })).toText();
  } catch ({ code, message }) {
    outcome.error = { code, message };
  }
  const { claimedPages, ...counts } = observe();
  arm();
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.includes("query-"));
  process.send({ ...outcome, ...counts, left: { files, handles: openScratchFiles(), claimedPages } });
});
process.on("disconnect", () => session.close());

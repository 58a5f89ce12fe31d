import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync } from "node:fs";
import { connect } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { freePort } from "./free-port.mjs";

const HOST = "127.0.0.1";
const START_TIMEOUT_MS = 240_000;
/** Five JVMs that live for minutes on a small machine gain nothing from the optimising compiler or parallel collectors. */
const SMALL_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
const DAEMON_ENVIRONMENT = {
  SPARK_DAEMON_MEMORY: "256m",
  SPARK_DAEMON_JAVA_OPTS: `${SMALL_JVM} -Dspark.master.rest.enabled=false`,
};

/** A standalone master, two workers and a Spark Connect server from $SPARK_HOME. They end with this process. */
export async function startSparkCluster({ folder, port, conf = [] }) {
  if (!process.env.SPARK_HOME) throw new Error("Set SPARK_HOME to a Spark 4 installation.");
  const eventLogs = resolve(folder, "events");
  mkdirSync(eventLogs, { recursive: true });
  const [connectPort, masterPort] = [port ?? (await freePort()), await freePort()];
  const master = `spark://${HOST}:${masterPort}`;
  const running = [];
  const stopAll = () => {
    for (const child of running) signalGroup(child, "SIGTERM");
  };
  process.once("exit", stopAll);

  function start(name, program, args) {
    const log = openSync(join(folder, `${name}.log`), "w");
    const child = spawn(join(process.env.SPARK_HOME, "bin", program), args, {
      cwd: folder,
      // A group of its own lets one signal reach a worker and its executor.
      detached: true,
      stdio: ["ignore", log, log],
      env: {
        ...process.env,
        SPARK_LOCAL_IP: HOST,
        SPARK_LOCAL_DIRS: resolve(folder, "scratch"),
        ...(program === "spark-class" && DAEMON_ENVIRONMENT),
      },
    });
    running.push(child);
    return child;
  }

  const daemon = (name, className, args) =>
    start(name, "spark-class", [`org.apache.spark.deploy.${className}`, "--host", HOST, "--webui-port", "0", ...args]);
  await listening(masterPort, daemon("master", "master.Master", ["--port", String(masterPort)]), folder);
  const workers = ["worker-1", "worker-2"].map((name) =>
    daemon(name, "worker.Worker", ["--cores", "1", "--memory", "640m", "--work-dir", resolve(folder, name), master]),
  );
  const settings = [
    `spark.connect.grpc.binding.address=${HOST}`,
    `spark.connect.grpc.binding.port=${connectPort}`,
    `spark.driver.host=${HOST}`,
    `spark.driver.bindAddress=${HOST}`,
    "spark.driver.memory=768m",
    `spark.driver.extraJavaOptions=${SMALL_JVM}`,
    "spark.executor.memory=640m",
    `spark.executor.extraJavaOptions=${SMALL_JVM}`,
    "spark.scheduler.minRegisteredResourcesRatio=1",
    "spark.cores.max=2",
    "spark.ui.enabled=false",
    "spark.eventLog.enabled=true",
    `spark.eventLog.dir=${pathToFileURL(eventLogs)}`,
    ...conf,
  ];
  const server = start("connect", "spark-submit", [
    ...["--master", master, "--name", "Spark Connect"],
    ...settings.flatMap((setting) => ["--conf", setting]),
    ...["--class", "org.apache.spark.sql.connect.service.SparkConnectServer"],
  ]);
  await listening(connectPort, server, folder);

  return {
    url: `sc://${HOST}:${connectPort}`,
    eventLogs,
    /** Without warning, as when its machine fails. */
    killWorker: () => signalGroup(workers[0], "SIGKILL"),
    async stop() {
      process.off("exit", stopAll);
      // The server goes first, so that it finishes its event log.
      for (const child of running.reverse().filter(isRunning)) {
        signalGroup(child, "SIGTERM");
        await once(child, "exit");
      }
    },
  };
}

function isRunning(child) {
  return child.exitCode === null && child.signalCode === null;
}

function signalGroup(child, signal) {
  if (isRunning(child)) process.kill(-child.pid, signal);
}

async function listening(port, child, folder) {
  for (const deadline = Date.now() + START_TIMEOUT_MS; isRunning(child) && Date.now() < deadline; await sleep(250)) {
    const socket = connect(port, HOST);
    const connected = await once(socket, "connect").catch(() => false);
    socket.destroy();
    if (connected) return;
  }
  throw new Error(`Spark did not start. Its logs are in ${folder}.`);
}

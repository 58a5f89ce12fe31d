/** A Spark Connect server on loopback that knows one query: `batches` batches of consecutive BIGINT ids. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { promisify } from "node:util";
import { Metadata, Server, ServerCredentials, status } from "@grpc/grpc-js";
import { makeTable, tableToIPC } from "apache-arrow";
import { decode, encode, pathOf, RESPONSES } from "./protocol.js";

const SCHEMA = { struct: { fields: [{ name: "id", type: { bigint: {} } }] } };

export function sparkError(errorClass, details) {
  const value = encode("ErrorInfo", { facts: { errorClass } });
  const metadata = new Metadata();
  metadata.set(
    "grpc-status-details-bin",
    encode("Status", { details: [{ typeUrl: "type.googleapis.com/google.rpc.ErrorInfo", value }] }),
  );
  return { code: status.INTERNAL, details: `[${errorClass}] ${details}`, metadata };
}

/**
 * `intercept(method, request, mock)` may return an error to fail a call with. `beforeSend(index, call, mock)` runs before each
 * response of a query; when it gives false, that stream sends no more.
 */
export async function startMockServer({ batches = 3, batchRows = 10, intercept, beforeSend, tls } = {}) {
  const operations = new Map();
  const sockets = new Set();
  const mock = {
    calls: [],
    sent: 0,
    serverSessionId: "first",
    conf: new Map([["spark.shuffle.sort.bypassMergeThreshold", "30"]]),
    requests: (method) => mock.calls.filter((call) => call.method === method).map((call) => call.request),
    commands: (kind) => mock.requests("ExecutePlan").flatMap(({ plan }) => plan.command?.[kind] ?? []),
    dropConnections() {
      for (const socket of sockets) socket.destroy();
    },
    stop() {
      relay.close();
      mock.dropConnections();
      server.forceShutdown();
    },
  };

  function responseAt({ command }, index) {
    if (command) return [{ sqlResult: { relation: Buffer.from("query") } }, { complete: {} }][index];
    if (index === 0) return { schema: SCHEMA };
    if (index === 1) return { progress: { stages: [{ taskCount: 4, completedTasks: 1 }] } };
    if (index === batches + 2) return { complete: {} };
    const firstRow = (index - 2) * batchRows;
    const id = BigInt64Array.from({ length: batchRows }, (_, row) => BigInt(firstRow + row));
    return { batch: { firstRow, rowCount: batchRows, data: tableToIPC(makeTable({ id })) } };
  }

  async function respond(call, operation, from) {
    if (from <= operation.released) return call.emit("error", sparkError("INVALID_CURSOR.POSITION_NOT_AVAILABLE", ""));
    for (let index = from; !call.cancelled; index++) {
      if (!operation.plan.command && (await beforeSend?.(index, call, mock)) === false) return;
      const response = responseAt(operation.plan, index);
      if (response.batch) mock.sent++;
      const hasRoom = call.write({ ...response, responseId: String(index), serverSessionId: mock.serverSessionId });
      if (response.complete) return call.end();
      if (!hasRoom) await new Promise((resolve) => call.once("drain", resolve));
    }
  }

  const handlers = {
    ExecutePlan({ operationId, plan }, call) {
      operations.set(operationId, { plan, released: -1 });
      respond(call, operations.get(operationId), 0);
    },
    ReattachExecute({ operationId, lastResponseId = -1 }, call) {
      if (operations.has(operationId)) respond(call, operations.get(operationId), Number(lastResponseId) + 1);
      else call.emit("error", sparkError("INVALID_HANDLE.OPERATION_NOT_FOUND", ""));
    },
    ReleaseExecute({ operationId, until }) {
      if (until) operations.get(operationId).released = Number(until.responseId);
    },
    AnalyzePlan: () => ({ schema: { type: SCHEMA } }),
    Config({ operation: { set, get, isModifiable } }) {
      for (const { key, value } of set?.pairs ?? []) mock.conf.set(key, value);
      const answer = (key) =>
        get ? mock.conf.get(key) : String(/^spark\.sql\.(session|ansi|shuffle\.partitions)/.test(key));
      return { pairs: (get ?? isModifiable)?.keys.map((key) => ({ key, value: answer(key) })) };
    },
  };

  const server = new Server();
  for (const [method, response] of Object.entries(RESPONSES)) {
    const streams = response === "ExecutePlanResponse";
    const handle = (call, reply) => {
      const { request } = call;
      mock.calls.push({ method, request, headers: call.metadata.getMap() });
      const isStale = request.serverSessionId && request.serverSessionId !== mock.serverSessionId;
      const error = isStale ? sparkError("INVALID_HANDLE.SESSION_CHANGED", "") : intercept?.(method, request, mock);
      if (error) return streams ? call.emit("error", error) : reply(error);
      const result = handlers[method]?.(request, call);
      if (!streams) reply(null, { ...result, serverSessionId: mock.serverSessionId });
    };
    server.register(
      pathOf(method),
      handle,
      (value) => encode(response, value),
      (bytes) => decode(`${method}Request`, bytes),
      streams ? "serverStream" : "unary",
    );
  }
  const credentials = tls ? ServerCredentials.createSsl(null, [tls]) : ServerCredentials.createInsecure();
  const serverPort = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", credentials);

  // Clients come through a relay, whose sockets a test can cut.
  const relay = createServer((outer) => {
    const inner = connect(serverPort, "127.0.0.1");
    for (const [from, to] of [
      [outer, inner],
      [inner, outer],
    ]) {
      sockets.add(from.setNoDelay());
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  mock.port = relay.address().port;
  return mock;
}

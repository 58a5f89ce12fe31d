import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

type CreateNext = (options: { dir: string; dev: false }) => {
  prepare(): Promise<void>;
  getRequestHandler(): RequestHandler;
};

/** Loads the built Next application in `folder` as a handler, so that our own server sees each request first. */
export async function loadPages(folder: string): Promise<RequestHandler> {
  const { config } = JSON.parse(readFileSync(join(folder, ".next", "required-server-files.json"), "utf8"));
  // As in the server.js that Next generates: a standalone build has no next.config to read.
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  const next: CreateNext = createRequire(join(folder, "server.js"))("next");
  const application = next({ dir: folder, dev: false });
  // Next announces its own start-up on standard output, and has no setting to stop it.
  const { log } = console;
  console.log = () => {};
  await application.prepare().finally(() => {
    console.log = log;
  });
  return application.getRequestHandler();
}

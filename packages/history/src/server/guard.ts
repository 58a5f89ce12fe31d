import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { SpillwayError } from "@spillway/core/errors";

export interface Refusal {
  readonly status: number;
  readonly message: string;
  readonly headers?: Record<string, string>;
}

const COOKIE = "spillway_token";
const MIN_TOKEN_LENGTH = 16;

function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** The token that a server on `host` demands. Only a server on loopback may go without. */
export function tokenFor(host: string, given: string | undefined): string | undefined {
  if (given !== undefined && given.length < MIN_TOKEN_LENGTH) {
    throw new SpillwayError("INVALID_TOKEN", `The token must have at least ${MIN_TOKEN_LENGTH} characters.`);
  }
  return given ?? (isLoopback(host) ? undefined : randomBytes(24).toString("base64url"));
}

/**
 * Decides whether a request may be served. Without a token the server is on loopback, and the Host header must say so
 * too, or a web page could reach it by pointing its own domain at 127.0.0.1.
 */
export function guard(
  { method, headers, url = "/" }: Pick<IncomingMessage, "method" | "headers" | "url">,
  token: string | undefined,
): Refusal | undefined {
  if (method !== "GET" && method !== "HEAD")
    return { status: 405, message: "The dashboard is read-only.", headers: { allow: "GET, HEAD" } };
  if (token === undefined) {
    if (isLoopback((headers.host ?? "").replace(/:\d+$/, ""))) return undefined;
    return {
      status: 403,
      message: "This server answers only to localhost. To serve other names, set SPILLWAY_HISTORY_TOKEN.",
    };
  }
  const query = new URLSearchParams(url.includes("?") ? url.slice(url.indexOf("?")) : "");
  if (matches(query.get("token"), token)) {
    // The token moves from the address, which gets copied and logged, into a cookie.
    query.delete("token");
    const path = (url.split("?")[0] ?? "").replace(/^[/\\]*/, "/");
    const cookie = `${COOKIE}=${encodeURIComponent(token)}; HttpOnly; SameSite=Lax; Path=/`;
    return {
      status: 303,
      message: "",
      headers: { location: query.size > 0 ? `${path}?${query}` : path, "set-cookie": cookie },
    };
  }
  const cookie = new RegExp(`(?:^|; *)${COOKIE}=([^;]*)`).exec(headers.cookie ?? "")?.[1];
  if (matches(headers.authorization, `Bearer ${token}`) || matches(cookie, encodeURIComponent(token))) return undefined;
  return {
    status: 401,
    message: "A token is required: add ?token=… to the address, or send it as an Authorization: Bearer header.",
    headers: { "www-authenticate": "Bearer" },
  };
}

function matches(given: string | null | undefined, expected: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return typeof given === "string" && timingSafeEqual(digest(given), digest(expected));
}

import { unsupported } from "../../../base/errors.js";
import { fail, quoted } from "../../../base/value-errors.js";
import { plain, rewrite, tried } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { remembered } from "../remembered.js";

/** RFC 3986's own split. `URL` would change the parts: it lowers hosts, adds slashes and drops default ports. */
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#([^#]*))?$/is;
const AUTHORITY_PARTS = /^(?:([^@]*)@)?([a-z\d.-]+|\[[\da-f:.]+\])(?::\d*)?$/i;
const ILLEGAL = /[\s"<>\\^`{|}\p{Cc}]|%(?![\da-f]{2})/iu;

function parseUrl(url: string, part: string, key?: string): string | null {
  const match = ILLEGAL.test(url) ? null : URL_PARTS.exec(url);
  if (!match)
    return fail("INVALID_URL", `${quoted(url)} is not a valid URL. Use \`try_parse_url\` to get NULL instead.`);
  const [, protocol, authority, path, query, fragment] = match;
  const isOpaque = protocol !== undefined && authority === undefined && !path.startsWith("/");
  if (isOpaque && part !== "PROTOCOL" && part !== "REF") return null;
  if (key !== undefined) {
    const pair = part === "QUERY" ? query?.split("&").find((item) => item.startsWith(`${key}=`)) : undefined;
    return pair?.slice(key.length + 1) ?? null;
  }
  const [, user, host] = AUTHORITY_PARTS.exec(authority ?? "") ?? [];
  const file = query === undefined ? path : `${path}?${query}`;
  const parts = {
    PROTOCOL: protocol,
    AUTHORITY: authority || null,
    USERINFO: user,
    HOST: host,
    PATH: path,
    QUERY: query,
    FILE: file,
    REF: fragment,
  };
  return Object.entries(parts).find(([name]) => name === part)?.[1] ?? null;
}

function decoderOf(charset: string): (bytes: Buffer) => string {
  if (/^utf-?8$/i.test(charset)) return (bytes) => bytes.toString();
  // To TextDecoder this name means Windows-1252.
  if (/^iso-?8859-1$/i.test(charset)) return (bytes) => bytes.toString("latin1");
  try {
    const decoder = new TextDecoder(charset);
    return (bytes) => decoder.decode(bytes);
  } catch {
    throw unsupported(`The character set ${quoted(charset)}`);
  }
}

const knownDecoder = remembered(decoderOf);

export function encodeForm(value: string, charset = "UTF-8"): string {
  if (!/^utf-?8$/i.test(charset)) throw unsupported(`Encoding a URL in ${quoted(charset)}`);
  return new URLSearchParams([["", value]]).toString().slice(1);
}

export function decodeForm(value: string, charset = "UTF-8"): string {
  if (/%(?![\da-f]{2})/i.test(value)) fail("CANNOT_DECODE_URL", `${quoted(value)} has a % that starts no escape.`);
  return value
    .replaceAll("+", " ")
    .replace(/(?:%..)+/g, (run) => knownDecoder(charset)(Buffer.from(run.replaceAll("%", ""), "hex")));
}

export function urlFunctions(): ScalarFunction[] {
  return [
    plain("parse_url(string!, string!, string!?) -> string or error", parseUrl, { nullUnlessAnsi: true }),
    rewrite("try_parse_url(string!, string!, string!?) -> string", (args, build) => tried(build("parse_url", ...args))),
    plain("url_encode(string) -> string", encodeForm),
    plain("url_decode(string) -> string or error", decodeForm),
    rewrite("try_url_decode(string) -> string", (args, build) => tried(build("url_decode", ...args))),
  ];
}

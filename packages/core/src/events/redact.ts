/** Spark's own marker, so that text it has already redacted looks the same. */
export const REDACTED = "*********(redacted)";

const SECRET_WORD =
  "secret|password|passwd|passphrase|pwd|token|credential|signature|authorization|(?:access|api|account|private|encryption)[._-]?key";
const SECRET_NAME = new RegExp(SECRET_WORD, "i");

// Every repetition before a required character is bounded, so matching stays linear in the text's length.
const NAME = String.raw`(?:${SECRET_WORD})[\w.-]{0,128}`;
const MARKER = String.raw`\*{9}\(redacted\)`;
const QUOTED = String.raw`'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*(?:'|\\?$)|"[^"\\]*(?:(?:\\[^]|"")[^"\\]*)*(?:"|\\?$)`;

/** `password 'x'`, `'password' = 'x'` and `"password": "x"`. A quote straight after the name closes the name. */
const QUOTED_VALUE = new RegExp(
  String.raw`(${NAME}(?:['"\x60]?\s{0,64}[=:]\s{0,64}|['"\x60]?\s{1,64})r?)(${QUOTED})`,
  "gi",
);
/** `password=x` in URLs, JDBC strings and command lines, and `password -> x` in Scala's maps. */
const BARE_VALUE = new RegExp(String.raw`(${NAME}(?:=| -> )|[?&]sig=)(?!${MARKER})[^\s&;'"]+`, "gi");
const SET_STATEMENT = new RegExp(
  String.raw`(\bset\s{1,64}\x60?[\w.-]{0,128}?${NAME}\x60?\s{0,64}=\s{0,64})[^\n;]+`,
  "gi",
);
const URL_PASSWORD = /(:\/\/[^\s/:@'"]{0,256}:)[^\s/'"]{1,1024}@/g;
const HTTP_CREDENTIALS = /(authorization['"]?\s{0,8}[:=]\s{0,8}(?:bearer|basic) )[\w.~+/=-]+/gi;

/** Hides the secrets in SQL, plans, URLs and error messages. It hides too much rather than too little. */
export function redactText(text: string): string {
  const withoutUrls = text.includes("://") ? text.replace(URL_PASSWORD, `$1${REDACTED}@`) : text;
  if (!SECRET_NAME.test(withoutUrls) && !withoutUrls.includes("sig=")) return withoutUrls;
  return withoutUrls
    .replace(HTTP_CREDENTIALS, `$1${REDACTED}`)
    .replace(QUOTED_VALUE, (_, name: string, value: string) => `${name}${value[0]}${REDACTED}${value[0]}`)
    .replace(SET_STATEMENT, `$1${REDACTED}`)
    .replace(BARE_VALUE, `$1${REDACTED}`);
}

/** Hides the whole value of a setting whose key sounds secret, and the secrets inside any other value. */
export function redactSettings(settings: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [key, SECRET_NAME.test(key) ? REDACTED : redactText(String(value))]),
  );
}

const MAX_REMEMBERED = 64;

/** Keeps the results of compiling patterns, which are nearly always the same for every row. */
export function remembered<Result>(compile: (pattern: string) => Result): (pattern: string) => Result {
  const results = new Map<string, Result>();
  let last: { pattern: string; result: Result } | undefined;
  return (pattern) => {
    if (last?.pattern === pattern) return last.result;
    let result = results.get(pattern);
    if (result === undefined) {
      if (results.size >= MAX_REMEMBERED) results.clear();
      result = compile(pattern);
      results.set(pattern, result);
    }
    last = { pattern, result };
    return result;
  };
}

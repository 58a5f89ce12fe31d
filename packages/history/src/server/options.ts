export interface ServerOptions {
  /** Files or folders to watch besides Spillway's own logs. They are only ever read. */
  readonly logs: readonly string[];
  readonly host: string;
  /** 0 picks a free port. */
  readonly port: number;
  /** A PostgreSQL URL or a SQLite file. Defaults to a file in Spillway's home. */
  readonly database?: string;
  /** Off loopback, a random one is made when none is given. */
  readonly token?: string;
  /** Told of each trouble that does not stop the server. */
  readonly warn: (message: string) => void;
}

export interface RunningServer {
  /** With the token, when it was made here. */
  readonly url: string;
  close(): Promise<void>;
}

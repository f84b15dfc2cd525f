// All that a screen can ask of the service. The calls themselves are generated: see `Calls` in protocol.d.ts.
// A call that fails rejects with a Problem. One that is always safe to repeat waits out a lost connection instead.

import type * as P from "../protocol.js";

export type Game = Pick<P.Settings, "game" | "house">;
export type Guest = Pick<P.Settings, "name" | "avatar">;

/** A call as the service declares it. service/calls.py explains each field. */
export type Call = {
  name: string;
  route: string;
  repeat: string;
  body?: boolean;
  slow?: boolean;
  file?: boolean;
  serverOnly?: boolean;
};

/** A `fatal` problem ends the news. After any other the backend keeps trying, and a state says that it is over. */
export type News<State = P.State> =
  { state: State } | { problem: { code: string; params: object }; fatal: boolean };

/** One seat in one round of a record. `level` is its rivals', if all were the computer. */
export type Place = { round: number; seat: number; level: string | null };

export type AppStatus = {
  /** While `unreachable`, the download is being tried again. */
  engine: "loading" | "ready" | "unreachable" | "unsupported" | "broken";
  /** The share of the engine's bytes that have come. */
  loaded: number;
  /** `at_risk`: the browser may delete it. `forbidden`: play goes on in memory. */
  storage: "unknown" | "kept" | "at_risk" | "full" | "forbidden";
  offline: "unknown" | "saving" | "ready" | "impossible";
  /** Whether a newer build has been downloaded whole. */
  update: boolean;
};

export interface Backend extends Omit<P.Calls, "command"> {
  /** Only in the app. Tells how it stands, at once and at each change. */
  watchApp?(tell: (status: AppStatus) => void): void;
  /** Starts the app's engine. Until it is ready, calls wait. */
  start?: () => void;
  /** Reloads the app as the build that has been downloaded. */
  applyUpdate?(): unknown;

  texts(lang: string): Promise<Record<string, string>>;
  /** Only those that home and the table need, where a smaller download is worth having. */
  firstTexts?(lang: string): Promise<Record<string, string>>;
  sprite(name: string): Promise<string>;

  /** Tells each new answer to a call, in order, until what it gives is called. */
  follow<Name extends P.Followed>(
    name: Name,
    id: string,
    query: { screen?: boolean },
    tell: (news: News<Awaited<ReturnType<P.Calls[Name]>>>) => void,
  ): () => void;
  /** The table's followers have been told the new state by the time that this resolves. */
  command(id: string, command: P.Command): Promise<Partial<P.Link>>;
}

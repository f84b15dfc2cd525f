// The interface between the screens and the service. The calls themselves are generated: see `Calls` in
// protocol.d.ts. A call that fails rejects with a Problem, except that a call which is always safe to repeat
// is retried until a lost connection returns.

import type * as P from "../protocol.js";

export type Game = Pick<P.Settings, "game" | "house">;
export type Guest = Pick<P.Settings, "name" | "avatar">;

/** A call as the service declares it. service/calls.py explains each field. */
export type Call = {
  name: string;
  route: string;
  repeat: string;
  lives: string;
  body?: boolean;
  slow?: boolean;
  file?: boolean;
};

/**
 * One update from a feed. A `fatal` problem ends the feed. After any other problem the backend keeps trying,
 * and the next state means that it has recovered. A state that has `moved` from the server to the device starts a
 * new count of revisions.
 */
export type News<State = P.State> =
  { state: State; moved?: boolean } | { problem: { code: string; params: object }; fatal: boolean };

/**
 * One seat in one round of a record. `level` is the level of the seat's rivals, if they were all computer
 * players.
 */
export type Place = { round: number; seat: number; level: string | null };

/** What the app's build tells the page: its id, its edition of the protocol, the default profile and the engine's parts. */
export type App = { build: string; version: number; me: P.Me; parts: Record<string, { url: string }> };

/** How the engine's synchronising stands. cinquillo/device/syncing.py explains each field. */
export type SyncStatus = {
  busy: boolean;
  unsaved: boolean;
  caught_up: boolean;
  whole: boolean;
  received: number;
  refused: number;
  problem: string | null;
};

/** A group as an app shows it. `as_of_ms` marks a stored copy, and `unsaved` has the ids of pads that the server lacks. */
export type GroupPage = P.GroupState & { as_of_ms?: number; unsaved?: string[] };
/** A league as an app shows it. `as_of_ms` marks a stored copy. */
export type LeaguePage = P.LeagueState & { as_of_ms?: number };

export type AppStatus = {
  /** While `unreachable`, the download is being tried again. */
  engine: "loading" | "ready" | "unreachable" | "unsupported" | "broken";
  /** The fraction of the engine's bytes that has been downloaded, from 0 to 1. */
  loaded: number;
  /**
   * With `at_risk`, the browser may delete the stored data. With `forbidden`, play goes on in memory only.
   */
  storage: "unknown" | "kept" | "at_risk" | "full" | "forbidden";
  offline: "unknown" | "saving" | "ready" | "impossible";
  /** Whether a newer build has been downloaded whole. */
  update: boolean;
  /** Whether the server has refused this build as too old. */
  outdated: boolean;
  /** False if the server answers everything: the browser is borrowed, or its engine or storage has failed. */
  usable: boolean;
  /** Whether the device answers for this person's own things. With no server it always does. */
  local: boolean;
  /** With a server, the ids of the tables, pads, groups and tournaments that have been opened on the device. */
  held: string[];
  /** The pads that became this person's own because their group, which is named, could not take them. */
  left: { id: string; name: string }[];
  /** Whether the server answered when it was last asked. */
  connected: boolean;
  sync: SyncStatus | null;
  /** Rises whenever the profile and the screen may have become out of date. */
  news: number;
};

export interface Backend extends Omit<P.Calls, "command"> {
  /** Whether there is a server. The app on a plain file host has none. */
  server: boolean;
  /** The game's address, for links that others open. */
  root: string;
  /** Only in an app that has a server. Resolves to the status after a run, or at once if none is possible. */
  synchronise?(): Promise<SyncStatus>;
  /** Only in the app. Empties its storage, unless the browser is borrowed, and reloads every tab. */
  forgetDevice?(): Promise<unknown>;
  /** Only in the app. Calls `tell` with the app's status, at once and after each change. */
  watchApp?(tell: (status: AppStatus) => void): void;
  /** Starts the app's engine. Until it is ready, calls wait. */
  start?: () => void;
  /** Reloads the app as the build that has been downloaded. */
  applyUpdate?(): unknown;

  texts(lang: string): Promise<Record<string, string>>;
  /**
   * Fetches only the texts that the home screen and the table need. A backend offers this if the smaller
   * download is worth having.
   */
  firstTexts?(lang: string): Promise<Record<string, string>>;
  sprite(name: string): Promise<string>;

  /**
   * Calls `tell` with each new result of a call, in order. Returns a function that stops following. The id is
   * empty for a call that takes none.
   */
  follow<Name extends P.Followed>(
    name: Name,
    id: string,
    query: { screen?: boolean; today?: string; day?: string },
    tell: (news: News<Awaited<ReturnType<Required<P.Calls>[Name]>>>) => void,
  ): () => void;
  /**
   * Sends a command to a table. By the time the promise resolves, the table's followers have received the new
   * state.
   */
  command(id: string, command: P.Command): Promise<Partial<P.Link>>;
}

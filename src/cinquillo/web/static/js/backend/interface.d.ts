// All that a screen can ask of the service. Arguments and answers are plain values, which postMessage can carry.
// An operation that fails rejects with a Problem. One that is safe to repeat waits out a lost connection instead,
// but for those that start the page and those that `askCoach` asks, whose callers decide how long to go on.

import type * as P from "../protocol.js";

export type Game = Pick<P.Settings, "game" | "house">;
export type Guest = Pick<P.Settings, "name" | "avatar">;

export type TournamentCommand =
  P.Entry | P.Leave | P.AboutEntrant | P.AnswerClaim | P.AnswerNamesakes | P.AboutRound | P.AboutTable;

/** A `fatal` problem ends the news. After any other the backend keeps trying, and a state says that it is over. */
export type News = { state: P.State } | { problem: { code: string; params: object }; fatal: boolean };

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

export interface Backend {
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

  me(): Promise<P.Me>;
  changeSettings(changes: Partial<P.Settings>): Promise<unknown>;
  /** These two change one set, and give them all. */
  saveRules(rules: P.SavedRules): Promise<P.SavedRules[]>;
  forgetRules(name: string): Promise<P.SavedRules[]>;
  dismissTable(id: string): Promise<unknown>;
  explainRules(chosen: Game & { was?: string }, lang: string): Promise<P.Explained>;
  linkToRules(rules: P.SavedRules): Promise<P.Id>;
  openRules(link: string): Promise<P.SavedRules>;
  qrCode(text: string): Promise<P.QrCode>;
  /** These two are for the person at a server's own computer. */
  sharing?(): Promise<P.Sharing>;
  share?(wanted: Partial<P.ShareWith>): Promise<P.Sharing>;

  openTable(wanted: P.NewTable): Promise<P.Id>;
  findTable(code: string): Promise<P.Id | P.FoundTournament>;
  table(id: string): Promise<P.State>;
  /** Tells each new state, in order, until what it gives is called. A big `screen` is told no hand. */
  follow(id: string, screen: boolean, tell: (news: News) => void): () => void;
  /** The table's followers have been told the new state by the time that this resolves. */
  command(id: string, command: P.Command): Promise<Partial<P.Link>>;

  hint(id: string): Promise<P.Hint>;
  clues(id: string): Promise<P.TableClues>;
  record(id: string): Promise<string>;
  challenge(id: string): Promise<P.Id>;
  /** Round 0 is the last finished one. */
  replay(record: string, round: number, seat: number | null): Promise<P.Replay>;
  /** If the seat was `mine`, its clear mistakes come back as puzzles. */
  review(record: string, place: Place & { mine: boolean }): Promise<P.Review>;
  retry(record: string, place: Place & { ply: number; pace: string }): Promise<P.Id>;

  tournamentOffer(group: string): Promise<P.TournamentOffer>;
  createTournament(wanted: P.NewTournament): Promise<P.TournamentState>;
  tournament(id: string): Promise<P.TournamentState>;
  tournamentCommand(id: string, command: TournamentCommand): Promise<P.TournamentState>;
  deleteTournament(id: string): Promise<unknown>;

  nextPuzzle(theme: string | null): Promise<P.PuzzleState>;
  tryPuzzle(id: string, move: string): Promise<P.PuzzleAnswer>;
  calendar(): Promise<P.Calendar>;
  compareDay(day: string): Promise<P.Comparison>;

  foundGroup(wanted: P.NewGroup): Promise<P.GroupState>;
  group(id: string): Promise<P.GroupState>;
  groupCommand(id: string, command: P.GroupCommand): Promise<P.GroupState>;
  groupDoor(id: string, asked: P.AtDoor): Promise<P.DoorState>;
  deleteGroup(id: string): Promise<unknown>;
  /** These two are only on a server: in the app, a group has just the one device. */
  leaveGroup?(id: string): Promise<unknown>;
  signOut?(others: boolean): Promise<unknown>;
  /** A null `season` is the present one, and a null `member` is this device's. */
  standings(id: string, season: number | "all" | null, member: string | null): Promise<P.Standings>;
  groupResults(id: string, skip: number, limit: number): Promise<P.Results>;
  exportGroup(id: string, format: "json" | "csv"): Promise<Blob>;
  importGroup(asked: P.GroupImport): Promise<P.Id>;
  importPart(id: string, batch: P.GroupBatch): Promise<P.Imported>;
  pads(): Promise<P.PadList>;
  openPad(wanted: P.NewPad): Promise<P.PadState>;
  pad(id: string): Promise<P.PadState>;
  changePad(id: string, asked: P.PadChange): Promise<P.PadState>;
  rematchPad(id: string): Promise<P.PadState>;
  deletePad(id: string): Promise<unknown>;

  history(skip: number, limit: number): Promise<P.Overview>;
  skill(): Promise<P.MySkill>;
  pastMatch(id: string): Promise<P.PastMatch>;
  accuracy(id: string): Promise<P.Accuracy>;
  deleteMatch(id: string): Promise<unknown>;
  deleteHistory(): Promise<unknown>;
  exportHistory(): Promise<Blob>;
  /** No more at once than the menu's `max_import` and `max_record` allow. */
  importMatches(matches: unknown[]): Promise<P.Imported>;
  importProgress(progress: unknown[]): Promise<P.Imported>;
}

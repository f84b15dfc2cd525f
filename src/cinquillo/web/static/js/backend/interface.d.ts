// All that a screen can ask of the service. Arguments and answers are plain values, which postMessage can carry.
// An operation that fails rejects with a Problem.

import type {
  Clues,
  Command,
  Explained,
  Game,
  History,
  Me,
  NewTable,
  Option,
  PastMatch,
  Replay,
  Review,
  Settings,
  State,
} from "../types.js";

/** A `fatal` problem ends the news. After any other the backend keeps trying, and a state says that it is over. */
export type News = { state: State } | { problem: { code: string; params: object }; fatal: boolean };

/** One seat in one round of a record. `level` is its rivals', if all were the computer. */
export type Place = { round: number; seat: number; level: string | null };

export interface Backend {
  texts(lang: string): Promise<Record<string, string>>;
  sprite(name: string): Promise<string>;

  me(): Promise<Me>;
  changeSettings(changes: Partial<Settings>): Promise<unknown>;
  explainRules(chosen: Game, lang: string): Promise<Explained>;
  qrCode(text: string): Promise<{ rows: string[] }>;

  openTable(wanted: Partial<NewTable>): Promise<{ id: string }>;
  findTable(code: string): Promise<{ id: string }>;
  table(id: string): Promise<State>;
  /** Tells each new state, in order, until what it gives is called. A big `screen` is told no hand. */
  follow(id: string, screen: boolean, tell: (news: News) => void): () => void;
  /** The table's followers have been told the new state by the time that this resolves. */
  command(id: string, command: Command): Promise<{ key?: string }>;

  hint(id: string): Promise<Option & { step: number }>;
  clues(id: string): Promise<Clues>;
  record(id: string): Promise<string>;
  challenge(id: string): Promise<{ id: string }>;
  /** Round 0 is the last finished one. */
  replay(record: string, round: number): Promise<Replay>;
  review(record: string, place: Place): Promise<Review>;
  retry(record: string, place: Place & { ply: number; pace: string }): Promise<{ id: string }>;

  history(): Promise<History>;
  pastMatch(id: string): Promise<PastMatch>;
  accuracy(id: string): Promise<{ choices: number; mistakes: number }>;
  deleteMatch(id: string): Promise<unknown>;
  deleteHistory(): Promise<unknown>;
  exportHistory(): Promise<Blob>;
  importMatch(match: unknown): Promise<{ added: boolean }>;
}

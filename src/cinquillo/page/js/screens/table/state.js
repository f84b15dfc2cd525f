// What the page knows at a table: the table itself, and what the player is in the middle of doing.

/** @import {Problem} from "../../backend/problem.js" */
/** @import {Command, MatchState, Hint, State} from "../../protocol.js" */
/** @typedef {ReturnType<typeof arrive>} Visit */
/** @typedef {Visit & {state: State}} Table A visit, once the table's state has come. */
/** @typedef {State & {match: MatchState}} Playing */
/** @typedef {{card: string, code: string, needed?: string}} Miss A child's card that was refused. */

/** @param {string} id @param {boolean} tv */
export const arrive = (id, tv) => ({
  id,
  tv,
  state: /** @type {State | null} */ (null),
  /** When `state` came. */
  received: 0,
  problem: /** @type {Problem | null} */ (null),
  fatal: false,
  /** From opening, showing or reconnecting the page until the next state. */
  returning: true,
  sizes: { board: { width: 0, height: 0 }, hand: { width: 0, height: 0 } },
  /** Whoever is about to sit down. */
  guest: { name: "", avatar: "" },
  /** From asking for a seat until getting it, withdrawing, or putting away the news of why not. */
  waited: false,
  request: /** @type {Command | null} */ (null),
  /** Whether this device gave up the match while the page was open, as another tab can. */
  givenUp: false,
  /** The seat whose owner has picked up a shared device. */
  uncovered: /** @type {number | null} */ (null),
  /** Tapped once, with tap-to-confirm on. */
  selected: /** @type {string | null} */ (null),
  dragged: /** @type {string | null} */ (null),
  /** Where in the hand the last card was tapped. */
  finger: /** @type {{x: number, y: number} | null} */ (null),
  /** The most cards that a hand on this device has held this round, which sets their size. */
  fullest: 0,
  /** How many of the round's moves were its auction's, once that has been seen to end. */
  auctionMoves: Number.POSITIVE_INFINITY,
  /** Which of the legal bids is dialled. */
  raise: 0,
  /** `option` is null while it is on its way. */
  hint: /** @type {{option: Hint | null} | null} */ (null),
  child: {
    /** What the rest belongs to: a step, with the hand covered or not. */
    moment: "",
    said: "",
    /** The answer to a question has been shown. */
    helped: false,
    miss: /** @type {Miss | null} */ (null),
    /** A shared device was last in a child's hands. */
    holding: false,
  },
  /** Moments, not delays, which each tick of a countdown would start again. */
  resultDue: 0,
  passDue: 0,
});

/** @param {Visit} visit @returns {visit is Table} */
export const hasState = (visit) => visit.state !== null && !visit.fatal && !visit.givenUp;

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
  /** The time at which `state` arrived, from which its countdown runs. */
  received: 0,
  problem: /** @type {Problem | null} */ (null),
  fatal: false,
  /** True from the moment the page is opened, shown again or disconnected, until the next state arrives. */
  returning: true,
  /** At leisure, whether moves may have been made that this page did not show as they happened. */
  behind: false,
  /** At leisure, the last step that the table was told had been seen. */
  acknowledged: 0,
  sizes: { board: { width: 0, height: 0 }, hand: { width: 0, height: 0 } },
  /** The name and avatar in the form for sitting down. */
  guest: { name: "", avatar: "" },
  /**
   * True from asking for a seat until the player gets it, withdraws, or closes the banner that says why not.
   */
  waited: false,
  request: /** @type {Command | null} */ (null),
  /** Whether this device gave up the match while the page was open, perhaps from another tab. */
  givenUp: false,
  /** On a device that is passed around, the seat whose owner has uncovered their hand. */
  uncovered: /** @type {number | null} */ (null),
  /** The card that has been tapped once and awaits a second tap, when the setting to confirm moves is on. */
  selected: /** @type {string | null} */ (null),
  dragged: /** @type {string | null} */ (null),
  /** Where in the hand the last card was tapped. */
  finger: /** @type {{x: number, y: number} | null} */ (null),
  /** The most cards that a hand on this device has held this round, which sets their size. */
  fullest: 0,
  /** How many of this round's moves belonged to its auction. Infinite unless the page saw the auction end. */
  auctionMoves: Number.POSITIVE_INFINITY,
  /** The index, among the legal bids, of the bid shown on the dial. */
  raise: 0,
  /** The hint that the player asked for. Its `option` is null while it is being fetched. */
  hint: /** @type {{option: Hint | null} | null} */ (null),
  child: {
    /**
     * Identifies the situation that the fields below are about (the table's step, whether the hand is
     * covered, and so on). They are reset when it changes.
     */
    moment: "",
    said: "",
    /** Whether the child has been shown the answer to the current question. */
    helped: false,
    miss: /** @type {Miss | null} */ (null),
    /** Whether a child was the last to hold a device that is passed around. */
    holding: false,
  },
  /**
   * When to show the result and when to pass automatically. These are times and not delays, because each
   * redraw (such as a countdown's tick) would restart a delay.
   */
  resultDue: 0,
  passDue: 0,
});

/** @param {Visit} visit @returns {visit is Table} */
export const hasState = (visit) => visit.state !== null && !visit.fatal && !visit.givenUp;

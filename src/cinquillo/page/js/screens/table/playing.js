// Sends the player's moves, and reacts to each new state of play with animations, automatic passes and
// changes of focus.

import { prepareFaces } from "../../cards/faces.js";
import { isCard } from "../../cards/names.js";
import { afterDraw, store, update } from "../../store.js";
import { find } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { isShown, measure } from "../../ui/page.js";
import { isSpeaking } from "../../ui/speech.js";
import { expectNewControls, expectNewScreen, fingerIn, forgetFinger } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { guideChild, missed, tellMoves } from "./child_guide.js";
import { send } from "./commands.js";
import { childStep, hasChild, isCovered, isMyTurn, isPlaying, roundKey } from "./facts.js";
import { pagePasses } from "./forced.js";
import { countUp, DEAL_FLIGHTS, deal, flightMs, prepareFlights } from "./motion.js";
import { narrate } from "./narration.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing, Table} from "./state.js" */

const PASS_RETRY_MS = 2000;
let timer = 0;
/**
 * Where in the hand the player tapped for the move now being sent.
 * @type {ReturnType<typeof fingerIn>}
 */
let touched = null;
let showedResult = false;

/** @param {Table} table @param {string} move */
export function play(table, move) {
  const { state } = table;
  if (table.selected) update(table, { selected: null });
  // Guard against a double tap: the button that shows the next player's hand, or a higher bid, is about to
  // appear under the finger.
  if (state.you.shared || state.match?.auction) expectNewScreen();
  touched = fingerIn(find(".hand-area"));
  const child = childStep(table) !== null;
  return send(
    table,
    { type: "play", step: state.step, move },
    (problem) => child && isPlaying(state) && missed(table, state, move, problem),
  );
}

/** @param {Table} table @param {string} move */
export function tapMove(table, move) {
  const { hand, legal_moves } = table.state.you;
  const confirming =
    store.me.settings.confirm &&
    !childStep(table) &&
    table.selected !== move &&
    hand.includes(move) &&
    legal_moves.includes(move);
  return confirming ? update(table, { selected: move }) : play(table, move);
}

/**
 * Updates the page's own state, and queues animations and sounds. Called for each new table state, before it
 * is drawn.
 * @param {Table} table @param {State | null} before
 */
export function followPlay(table, before) {
  const { state } = table;
  const earlier =
    before && isPlaying(before) && isPlaying(state) && roundKey(before) === roundKey(state) ? before : null;
  if (table.uncovered !== state.you.seat || !earlier || !isMyTurn(state)) update(table, { uncovered: null });
  // A hint or a selection reveals a card, so both are cleared when the device switches to another hand.
  if (before?.you.seat !== state.you.seat) update(table, { hint: null, selected: null });
  if (before?.daily?.first_try && !state.daily?.first_try) toast(t("daily.overtaken"));
  if (!isPlaying(state)) return;
  update(table, { fullest: Math.max(earlier ? table.fullest : 0, fullest(state)) });
  if (before?.step === state.step) return;
  // The tap's position reaches the hand's layout only now that the move is accepted. Any earlier, the hand
  // would part around a card that might yet be refused.
  if (earlier && isMyTurn(earlier)) {
    update(table, { finger: state.you.shared ? null : touched });
    touched = null;
    expectNewControls();
  } else if (!earlier) {
    update(table, { finger: null });
    // Forget the tap that dealt this round, so that a tap on the same spot of the next result counts at once.
    // A player who is only watching taps nothing in between.
    forgetFinger();
  }
  if (!earlier || state.match.auction) update(table, { auctionMoves: Number.POSITIVE_INFINITY });
  else if (earlier.match.auction) update(table, { auctionMoves: state.match.history.length });
  const after = (/** @type {number} */ flights) => Date.now() + flights * flightMs(state);
  update(table, {
    selected: null,
    raise: 0,
    hint: null,
    passDue: after(state.you.prompts.length > 0 ? 5 : 3.5),
  });
  if (state.match.result && earlier) update(table, { resultDue: after(3) });
  if (!before && flightMs(state)) prepareFaces(state.rules);
  if (earlier) requestAnimationFrame(prepareFlights(earlier, state));
  else if (state.match.history.length === 0) afterDraw(() => deal(state));
  if (!earlier && state.match.history.length === 0) update(table, { passDue: after(DEAL_FLIGHTS + 3.5) });
  narrate(earlier, state);
  if (earlier && hasChild(state)) tellMoves(table, earlier, state);
}

/** The most cards that a seat of this device is known to have held this round. @param {Playing} state */
function fullest({ you, match, rules }) {
  // Cards played are not added back in a game with a stock, since some of them were drawn later.
  const played = (/** @type {number} */ seat) =>
    rules.draws ? 0 : match.history.filter(([mover, move]) => mover === seat && isCard(move)).length;
  return Math.max(you.hand.length, ...you.seats.map((seat) => (match.hand_sizes[seat] ?? 0) + played(seat)));
}

/**
 * Sets the timers for the result and for an automatic pass, restores the focus, and measures the layout.
 * Called after each drawing of the table.
 * @param {Table} table @param {Element | null} focused
 */
export function feltDrawn(table, focused) {
  const { state, sizes } = table;
  clearTimeout(timer);
  if (!isPlaying(state)) return;
  guideChild(table, state);
  const showsResult = Boolean(find(".result"));
  if (showsResult && !showedResult) expectNewControls(true);
  showedResult = showsResult;
  function pass() {
    update(table, { passDue: Date.now() + PASS_RETRY_MS });
    play(table, "pass");
  }
  if (state.match.result && !find(".result"))
    timer = setTimeout(() => update(table), table.resultDue - Date.now());
  // A child's pass waits until the voice has finished explaining it.
  else if (pagePasses(state, isCovered(table)) && !isSpeaking())
    timer = setTimeout(() => isShown(table) && pass(), table.passDue - Date.now());
  keepFocus(focused);
  countUp(state);
  measure(sizes.board, ".board-area");
  measure(sizes.hand, ".hand-area");
}

/**
 * If the focused element has gone or is disabled, moves the focus to the control most likely to be needed
 * next.
 * @param {Element | null} before
 */
function keepFocus(before) {
  const lost =
    !before || before === document.body || !before.isConnected || before.closest("[inert], :disabled");
  if (!lost || find("dialog[open]")) return;
  const candidates = [
    ".result .primary",
    ".result h2",
    ".cover .button",
    ".prompt",
    ".bid",
    ".pass",
    ".hand .playable",
    // Cards are not focused for a child, who would take the focus ring for a hint.
    ".felt:not(.child) .hand button",
    ".status",
  ];
  candidates.map(find).find(Boolean)?.focus({ preventScroll: true });
}

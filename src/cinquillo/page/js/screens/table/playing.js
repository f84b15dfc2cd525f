// Making a move, and what follows each one.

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
import { countUp, DEAL_FLIGHTS, deal, flightMs, prepareFlights } from "./motion.js";
import { narrate } from "./narration.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing, Table} from "./state.js" */

const PASS_RETRY_MS = 2000;
let timer = 0;
/** Where in the hand the move that is on its way was tapped. @type {ReturnType<typeof fingerIn>} */
let touched = null;
let showedResult = false;

/** @param {Table} table @param {string} move */
export function play(table, move) {
  const { state } = table;
  if (table.selected) update(table, { selected: null });
  // The button that shows the next player's hand, or a higher bid, is about to lie under this finger.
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

/** For each new state, before it is drawn. @param {Table} table @param {State | null} before */
export function followPlay(table, before) {
  const { state } = table;
  const earlier =
    before && isPlaying(before) && isPlaying(state) && roundKey(before) === roundKey(state) ? before : null;
  if (table.uncovered !== state.you.seat || !earlier || !isMyTurn(state)) update(table, { uncovered: null });
  // A hint names a card, so it goes when its hand does.
  if (before?.you.seat !== state.you.seat) update(table, { hint: null, selected: null });
  if (before?.daily?.first_try && !state.daily?.first_try) toast(t("daily.overtaken"));
  if (!isPlaying(state)) return;
  update(table, { fullest: Math.max(earlier ? table.fullest : 0, fullest(state)) });
  if (before?.step === state.step) return;
  // Only now, so that the hand does not part around a card that is refused or still on its way.
  if (earlier && isMyTurn(earlier)) {
    update(table, { finger: state.you.shared ? null : touched });
    touched = null;
    expectNewControls();
  } else if (!earlier) {
    update(table, { finger: null });
    forgetFinger(); // The tap that dealt this round may be repeated on its result, as when watching.
  }
  if (!earlier || state.match.auction) update(table, { auctionMoves: Number.POSITIVE_INFINITY });
  else if (earlier.match.auction) update(table, { auctionMoves: state.match.history.length });
  const after = (/** @type {number} */ flights) => Date.now() + flights * flightMs(state);
  update(table, {
    selected: null,
    raise: 0,
    hint: null,
    passDue: after(state.you.prompts.length > 0 ? 5 : 2),
  });
  if (state.match.result && earlier) update(table, { resultDue: after(3) });
  if (!before && flightMs(state)) prepareFaces(state.rules);
  if (earlier) afterDraw(prepareFlights(earlier, state));
  else if (state.match.history.length === 0) afterDraw(() => deal(state));
  if (!earlier && state.match.history.length === 0) update(table, { passDue: after(DEAL_FLIGHTS + 2) });
  narrate(earlier, state);
  if (earlier && hasChild(state)) tellMoves(table, earlier, state);
}

/** The most cards that a seat of this device is known to have held this round. @param {Playing} state */
function fullest({ you, match, rules }) {
  // With a stock, some of the cards played were drawn later.
  const played = (/** @type {number} */ seat) =>
    rules.draws ? 0 : match.history.filter(([mover, move]) => mover === seat && isCard(move)).length;
  return Math.max(you.hand.length, ...you.seats.map((seat) => (match.hand_sizes[seat] ?? 0) + played(seat)));
}

/** @param {Table} table @param {Playing} state */
function passesByItself(table, state) {
  // Any move by the last person on a shared device takes its cover away for good, so it must be their own.
  if (isCovered(table) && state.you.seats.length === 1) return false;
  const { you, match } = state;
  const nothingLive = you.seat !== null && !match.auction && you.hand.length === match.dead[you.seat]?.length;
  // A child's pass waits until it has been explained.
  const wished = you.prompts.length > 0 ? !isSpeaking() : store.me.settings.auto_pass && !you.lesson;
  return isMyTurn(state) && you.legal_moves.join() === "pass" && (wished || (nothingLive && !isSpeaking()));
}

/** After each drawing of the table. @param {Table} table @param {Element | null} focused */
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
  else if (passesByItself(table, state))
    timer = setTimeout(() => isShown(table) && pass(), table.passDue - Date.now());
  keepFocus(focused);
  countUp(state);
  measure(sizes.board, ".board-area");
  measure(sizes.hand, ".hand-area");
}

/** When what had the focus is gone, pass it to the next thing to do. @param {Element | null} before */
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
    ".felt:not(.child) .hand button", // a child would take the ring for a hint
    ".status",
  ];
  candidates.map(find).find(Boolean)?.focus({ preventScroll: true });
}

// The table's animations: the deal, flying cards and chips, and points counting up. Play never waits for
// them.

import { build, find, h } from "../../ui/dom.js";
import { sound } from "../../ui/sounds.js";
import { signed } from "../../ui/words.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing} from "./state.js" */

/** @type {Record<string, number>} */
const FLIGHT_MS = { slow: 700, normal: 450, fast: 240, instant: 0 };
/**
 * How long the deal's animation lasts, in card flights. At every pace, the computer's first move comes later
 * than this.
 */
export const DEAL_FLIGHTS = 3.2;
const SHUFFLED = 8;
const EASE = "cubic-bezier(.3, .6, .25, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {State} state */
export const flightMs = (state) => FLIGHT_MS[state.pace] ?? 0;

/** @param {State} state */
const motionMs = (state) => (reduced.matches ? 0 : flightMs(state));

/** @param {Playing} before @param {Playing} state */
export const newMoves = (before, state) => state.match.history.slice(before.match.history.length);

/** @param {string} selector */
const boxOf = (selector) => find(selector)?.getBoundingClientRect();

/** @param {number} seat */
const heldBy = (seat) => boxOf(`[data-seat="${seat}"] .backs`) ?? boxOf(".hand-area");

/** @param {DOMRect} from @param {DOMRect} to */
const shift = (from, to) =>
  `translate(${to.x + to.width / 2 - from.x - from.width / 2}px, ${to.y + to.height / 2 - from.y - from.height / 2}px)`;

/**
 * Animates a temporary element and then removes it. The transforms in `path` are relative to the centre of
 * `at`.
 * @param {string} kind @param {DOMRect} at @param {Keyframe[]} path @param {KeyframeAnimationOptions} timing
 */
function fly(kind, at, path, timing) {
  const piece = build(
    h(`span.${kind}.flying`, {
      style: `left: ${at.x + at.width / 2}px; top: ${at.y + at.height / 2}px`,
    }),
  );
  document.body.append(piece);
  const remove = () => piece.remove();
  piece.animate(path, { easing: EASE, fill: "backwards", ...timing }).finished.then(remove, remove);
  addEventListener("hashchange", remove, { once: true, signal: AbortSignal.timeout?.(5000) });
}

/**
 * Animates the deal: a riffle in the middle of the table, then cards flying to each seat in turn.
 * @param {Playing} state
 */
export function deal(state) {
  const [beat, middle] = [motionMs(state), boxOf(".board-area")];
  if (flightMs(state)) sound("shuffle");
  if (!beat || !middle) return;
  const { match, seats } = state;
  const [riffle, dealing, flight] = [beat * 1.2, beat * (DEAL_FLIGHTS - 1.9), beat * 0.7];
  const order = seats
    .map((_, step) => (match.dealer + 1 + step) % seats.length)
    .filter((seat) => match.hand_sizes[seat]);
  const places = order.map(heldBy);
  const cards = [...document.querySelectorAll(".hand .card")];
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const count = Math.max(SHUFFLED * 2, order.length * 3);
  for (let n = count - 1; n >= 0; n--) {
    const [side, to] = [n % 2 ? 1 : -1, places[n % order.length]];
    const leaves = riffle + (dealing * n) / count;
    const duration = leaves + flight;
    const piled = `translate(${n * 0.2}px, ${n * 0.4}px)`;
    const path = [
      { transform: piled, easing: EASE },
      {
        transform: `translate(${side * 62}%, 0) rotate(${side * -12}deg)`,
        offset: (riffle * 0.3) / duration,
        easing: EASE,
      },
      {
        transform: `translate(${side * 62}%, 0) rotate(${side * -12}deg)`,
        offset: (riffle * (0.75 - (0.4 * n) / count)) / duration,
      },
      { transform: piled, offset: (riffle * (0.95 - (0.4 * n) / count)) / duration },
      { transform: piled, offset: leaves / duration, easing: EASE },
      { transform: `${shift(middle, to ?? middle)} rotate(${side * 160}deg) scale(.4)` },
    ];
    fly("card-back", middle, path, { duration, easing: "linear" });
    if (n % 2) sound("deal", leaves / 1000);
  }
  cards.forEach((card, n) => {
    const { transform } = /** @type {HTMLElement} */ (card).style;
    const from = `${shift(boxes[n] ?? middle, middle)} ${transform} scale(.6)`;
    const path = [
      { transform: from, opacity: 0 },
      { opacity: 1, offset: 0.1 },
      { transform, opacity: 1 },
    ];
    card.animate(path, {
      delay: riffle + (dealing * n) / cards.length,
      duration: flight,
      easing: EASE,
      fill: "backwards",
    });
  });
  for (const late of document.querySelectorAll(".rivals .backs, .board-area > *"))
    late.animate({ opacity: [0, 1] }, { delay: riffle + flight, duration: dealing, fill: "backwards" });
}

/**
 * Animates the latest moves in two steps. Call this before the redraw, to measure where the cards start. Call
 * the function that it returns in the next frame, to fly them.
 * @param {Playing} before @param {Playing} state
 */
export function prepareFlights(before, state) {
  const duration = document.hidden ? 0 : motionMs(state);
  const moves = duration ? newMoves(before, state) : [];
  // Only a card in the hand is about to move. Measuring anything else now would lay the page out twice.
  const starts = moves.map(([, move]) => boxOf(`.hand [data-card="${move}"]`));
  /** @param {string} kind @param {DOMRect} [from] @param {DOMRect} [to] */
  const pass = (kind, from, to) =>
    from &&
    to &&
    fly(kind, from, [{ transform: "scale(.7)" }, { transform: `${shift(from, to)} scale(.6)` }], {
      duration,
    });
  return () =>
    moves.forEach(([seat, move], index) => {
      const [from, card] = [starts[index] ?? heldBy(seat), find(`.board .laid[data-card="${move}"]`)];
      if (card && from) {
        const to = card.getBoundingClientRect();
        const start = `${shift(to, from)} scale(${Math.min(from.height / to.height, 1.8)}) rotate(-6deg)`;
        card.animate({ transform: [start, "none"] }, { duration, easing: EASE });
      }
      if (move !== "pass") return;
      const knock = ["none", "translateY(14%)", "none", "translateY(14%)", "none"];
      find(`[data-seat="${seat}"] .portrait`)?.animate({ transform: knock }, { duration });
      if (state.match.stock_size < before.match.stock_size) pass("card-back", boxOf(".stock"), from);
      if (state.match.pot > before.match.pot) pass("chip", from, boxOf(".pot"));
    });
}

/** @type {Element | null} */
let counted = null;

/**
 * Counts the result panel's numbers up from their previous values, once for each result.
 * @param {Playing} state
 */
export function countUp(state) {
  const result = find(".result");
  if (result === counted) return;
  counted = result;
  const duration = 2.5 * motionMs(state);
  if (!result || !duration) return;
  const numbers = [...result.querySelectorAll("[data-from]")];
  const start = performance.now() + duration / 4;
  function tick() {
    const done = Math.max(0, Math.min(1, (performance.now() - start) / duration));
    const changed = numbers.filter((number) => {
      const [from = 0, to = 0] = ["from", "to"].map((end) => Number(number.getAttribute(`data-${end}`)));
      const [text, shown] = [number.firstChild, signed(Math.round(from + (to - from) * done) || 0)];
      if (!text || text.nodeValue === shown) return false;
      text.nodeValue = shown;
      return true;
    });
    if (done > 0 && changed.length > 0) sound("count");
    if (done < 1 && result?.isConnected) setTimeout(tick, 70);
  }
  tick();
}

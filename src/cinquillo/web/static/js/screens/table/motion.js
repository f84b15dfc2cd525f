// Cards flying to the table, worked out from the difference between two states.

import { find } from "../../ui/dom.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing} from "./state.js" */

/** @type {Record<string, number>} */
const FLIGHT_MS = { slow: 700, normal: 450, fast: 260, instant: 0 };
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {State} state */
export const flightMs = (state) => FLIGHT_MS[state.pace] ?? 0;

/** @param {Playing} before @param {Playing} state */
export const newMoves = (before, state) => state.match.history.slice(before.match.history.length);

/** Call before redrawing, while the cards are where they started; call what it gives after. @param {Playing} before @param {Playing} state */
export function prepareFlights(before, state) {
  const duration = reduced.matches ? 0 : flightMs(state);
  const flights = newMoves(before, state)
    .filter(([, move]) => duration && state.match.table.includes(move))
    .map(([seat, card]) => {
      const source = find(`.hand [data-card="${card}"]`) ?? find(`[data-seat="${seat}"] .portrait`);
      return { card, from: source?.getBoundingClientRect() };
    });
  return () => {
    for (const { card, from } of flights) {
      const element = find(`.board [data-card="${card}"]`);
      if (!element || !from) continue;
      const to = element.getBoundingClientRect();
      const dx = from.x + from.width / 2 - to.x - to.width / 2;
      const dy = from.y + from.height / 2 - to.y - to.height / 2;
      const start = `translate(${dx}px, ${dy}px) scale(${from.width / to.width}) rotate(-6deg)`;
      element.animate(
        { transform: [start, "none"], zIndex: [9, 9] },
        { duration, easing: "cubic-bezier(.3, .6, .25, 1)" },
      );
    }
  };
}

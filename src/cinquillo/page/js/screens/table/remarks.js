// Shows what one of the cast says, in a bubble that points at their face. A tap goes through the bubble.

import { theCard } from "../../cards/names.js";
import { build, find, h } from "../../ui/dom.js";
import { announce } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { nameAt, playerAt, soleSeat } from "./facts.js";

/** @import {Remark, State} from "../../protocol.js" */

const SHOWN_MS = 4500;
const MARGIN = 6;

/** @param {State} state @param {Remark} remark */
function wordsOf(state, { kind, seat, about, card }) {
  // What characters say of themselves is in their own voice, and so agrees with their gender.
  const whose =
    about === seat ? `.${playerAt(state, seat).character}` : about === soleSeat(state) ? ".you" : "";
  const words = t(`remark.${kind}${whose}`, {
    name: nameAt(state, about),
    card: card && theCard(state.rules.family, card),
  });
  return words.replace(/^(\P{L}*)(\p{L})/u, (_, opening, letter) => opening + letter.toUpperCase());
}

/** @param {{state: State}} table @param {Remark} remark */
export function tellRemark(table, remark) {
  const { state } = table;
  const words = wordsOf(state, remark);
  const bubble = /** @type {HTMLElement} */ (build(h("p.remark", { "aria-hidden": true }, words)));
  find(".remark")?.remove();
  document.body.append(bubble);
  announce(`${nameAt(state, remark.seat)}: ${words}`);
  const until = performance.now() + SHOWN_MS;
  const follow = () => {
    const face = find(`.seat[data-seat="${remark.seat}"] .avatar`)?.getBoundingClientRect();
    const { match } = table.state;
    // A take-back or a new deal undoes the move that was spoken of, and only a last word outlasts the round.
    const stands = match && match.history.length >= remark.after && (!match.result || remark.kind === "out");
    if (!(face && stands) || performance.now() > until) return bubble.remove();
    pointAt(bubble, face);
    return setTimeout(follow, 250);
  };
  follow();
}

/** Puts the bubble above the face, where it covers no card, or else below. @param {HTMLElement} bubble @param {DOMRect} face */
function pointAt(bubble, face) {
  // A face halfway down the screen is beside the rows of cards, which a wide bubble would cover.
  bubble.classList.toggle("narrow", face.top > innerHeight / 5);
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = face.left + face.width / 2;
  const left = Math.max(MARGIN, Math.min(middle - width / 2, innerWidth - width - MARGIN));
  const below = face.top < height - MARGIN;
  const top = below ? face.bottom + MARGIN : Math.max(2, face.top - height - MARGIN);
  bubble.classList.toggle("below", below);
  for (const [name, pixels] of Object.entries({ left, top, "--tail": middle - left }))
    bubble.style.setProperty(name, `${pixels}px`);
}

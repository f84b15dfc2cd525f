// Shows what one of the cast says, in a bubble that points at their face. A tap goes through the bubble.

import { nameAt, theCard } from "../../cards/names.js";
import { build, find, h } from "../../ui/dom.js";
import { announce } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { playerAt, soleSeat } from "./facts.js";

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

/**
 * Puts the bubble above the face if there is room. Otherwise it goes below, over the players' names. It never
 * covers the top bar, the board or whose turn it is.
 * @param {HTMLElement} bubble @param {DOMRect} face
 */
function pointAt(bubble, face) {
  // A face halfway down the screen is beside the rows of cards, which a wide bubble would cover.
  bubble.classList.toggle("narrow", face.top > innerHeight / 5);
  // On a phone on its side, the rivals are to the right of the board, and the bubble stays with them.
  const edge = (find(".rivals")?.getBoundingClientRect().left ?? 0) + MARGIN;
  bubble.style.setProperty("--widest", `${innerWidth - edge - MARGIN}px`);
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = face.left + face.width / 2;
  const left = Math.max(edge, Math.min(middle - width / 2, innerWidth - width - MARGIN));
  const inLineWith = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)]
      .map((each) => each.getBoundingClientRect())
      .filter((box) => box.right > left && box.left < left + width);
  const ceiling = Math.max(0, ...inLineWith(".top-bar > :not(.spacer)").map((box) => box.bottom));
  const floor = Math.min(...inLineWith(".board :is(.card, .place), .status").map((box) => box.top));
  const above = face.top - height - MARGIN;
  const below = above < ceiling;
  const top = below ? Math.max(ceiling, Math.min(face.bottom + MARGIN, floor - height)) : above;
  bubble.classList.toggle("below", below);
  for (const [name, pixels] of Object.entries({ left, top, "--tail": middle - left }))
    bubble.style.setProperty(name, `${pixels}px`);
}

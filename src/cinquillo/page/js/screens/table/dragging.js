// Lets a card be dragged out of the hand. Dropping the card above the hand, or to its left, plays it.

import { update } from "../../store.js";
import { find } from "../../ui/dom.js";
import { play, tapMove } from "./playing.js";

/** @import {Table} from "./state.js" */

const LIFTED_PX = 14;
/** A drag shorter than this counts as a shaky tap. */
const SHAKE_PX = 32;
const CLICK_MS = 50;

/** @param {Table} table @param {string} card @param {PointerEvent} down */
export function startDrag(table, card, down) {
  const element = /** @type {HTMLElement} */ (down.currentTarget);
  if (down.button !== 0 || table.dragged) return;
  const { step } = table.state;
  const resting = element.style.transform;
  const listening = new AbortController();
  const { signal } = listening;
  // The card is moved by an animation and not by its style, which any redraw would reset.
  const held = new Animation(new KeyframeEffect(element, null, { fill: "both" }));

  let furthest = 0;

  /** @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
    if (pointerId !== down.pointerId) return;
    furthest = Math.max(furthest, Math.hypot(dx, dy));
    if (furthest < LIFTED_PX) return;
    const transform = `translate(${dx}px, ${dy}px) ${resting}`;
    /** @type {KeyframeEffect} */ (held.effect).setKeyframes([{ transform }, { transform }]);
    if (table.dragged) return;
    held.play();
    update(table, { dragged: card });
  }

  /** @param {PointerEvent} event */
  async function drop({ type, pointerId, clientX, clientY }) {
    if (pointerId !== down.pointerId) return;
    listening.abort();
    if (!table.dragged) return;
    // Releasing a mouse button fires a click, which would play a card that was dragged back to the hand.
    const ignore = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", ignore, true);
    setTimeout(() => removeEventListener("click", ignore, true), CLICK_MS);
    const edge = find(".hand-area")?.getBoundingClientRect();
    // Dropping to the left counts too, because that is where the board is on a phone in landscape.
    const out = edge && (clientY < edge.top || clientX < edge.left);
    if (type === "pointerup" && table.state.step === step) {
      if (furthest < SHAKE_PX) await tapMove(table, card);
      else if (out) await play(table, card);
    }
    held.cancel();
    update(table, { dragged: null });
  }

  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}

// Dragging a card out of the hand. Letting go anywhere clear of it plays it.

import { update } from "../../store.js";
import { find } from "../../ui/dom.js";
import { play, tapMove } from "./playing.js";

/** @import {Table} from "./state.js" */

const LIFTED_PX = 14;
/** A shaky tap is still a tap. */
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
  // An animation holds the card, since a redraw would put its style back.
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
    // A mouse clicks when it lets go, which would play a card that was put back.
    const ignore = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", ignore, true);
    setTimeout(() => removeEventListener("click", ignore, true), CLICK_MS);
    const edge = find(".hand-area")?.getBoundingClientRect();
    // A phone on its side has the rows to the left.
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

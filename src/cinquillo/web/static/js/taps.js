// The second half of a double tap must not press whatever has just taken the first one's place:
// a card under the cover, the next player's cover, or the "yes" of a question.

const CONTROLS = "a, button, label, .place";
const NEAR_PX = 24;
const SOON_MS = 350;
// Safari counts no taps, so on a touch screen the clock decides.
const touch = matchMedia("(pointer: coarse)");

/** @type {{control: Element, event: MouseEvent} | null} */
let first = null;

/** @param {MouseEvent} before @param {MouseEvent} event */
function repeats(before, event) {
  const near = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < NEAR_PX;
  return near && (event.detail > 1 || (touch.matches && event.timeStamp - before.timeStamp < SOON_MS));
}

/** @param {MouseEvent} event */
export function dropStrayTap(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!event.detail) return; // the keyboard's
  if (first && control !== first.control && repeats(first.event, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else first = control ? { control, event } : null;
}

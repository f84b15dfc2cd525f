// The guard against double taps. The second half of one must not repeat what the first did, nor press
// whatever has just taken its place: a card under the cover, the next player's cover, or the "yes" of a question.

const CONTROLS = "a, button, label, .place";
const NEAR_PX = 24;
const SOON_MS = 350;
const ACTED_MS = 500;
const SLOW_MS = 1000;
const STILL_PX = 4;
// Safari counts no taps, so on a touch screen the clock decides.
const touch = matchMedia("(pointer: coarse)");

/** @type {{control: Element, event: MouseEvent} | null} */
let first = null;
let actedAt = 0;
/** @type {MouseEvent | null} */
let leftBy = null;
/** @type {Map<string, Promise<any>>} */
const underWay = new Map();

/** However slow the answer, asking again meanwhile starts nothing. @template T @param {string} what @param {() => Promise<T>} act @returns {Promise<T>} */
export function once(what, act) {
  actedAt = Date.now();
  const acting = underWay.get(what) ?? act().finally(() => underWay.delete(what));
  underWay.set(what, acting);
  return acting;
}

/** The last tap changes what is on the screen, so even a slow second half is meant for nothing. */
export function expectNewScreen() {
  leftBy = first?.event ?? null;
}

/** @param {MouseEvent} before @param {MouseEvent} event */
const distance = (before, event) =>
  Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);

/** @param {MouseEvent} event */
const trails = (event) =>
  leftBy &&
  event.timeStamp - leftBy.timeStamp < SLOW_MS &&
  distance(leftBy, event) < (touch.matches ? NEAR_PX : STILL_PX);

/** @param {MouseEvent} before @param {MouseEvent} event */
function repeats(before, event) {
  const near = distance(before, event) < NEAR_PX;
  return near && (event.detail > 1 || (touch.matches && event.timeStamp - before.timeStamp < SOON_MS));
}

/** @param {MouseEvent} event */
export function dropStrayTap(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!event.detail) {
    // The keyboard's, or a label's own.
    if (control !== first?.control) first = null;
    return;
  }
  const counts = control instanceof Element && control.closest(".stepper"); // every tap on one is meant
  const spent = control !== first?.control || (!counts && Date.now() - actedAt < ACTED_MS);
  if (trails(event) || (first && spent && repeats(first.event, event))) {
    event.preventDefault();
    event.stopPropagation();
  } else [first, leftBy] = [control ? { control, event } : null, null];
}

// The guard against double taps. The second half of one must not repeat what the first did, nor press
// whatever has just taken its place: a card under the cover, the next player's cover, or the "yes" of a question.

const CONTROLS = "a, button, label, .place";
const NEAR_PX = 24;
const SOON_MS = 350;
const ACTED_MS = 500;
const SLOW_MS = 1000;
const STILL_PX = 4;
const SAME_PX = 12;
const NOTICE_MS = 2000;
// Safari counts no taps, so on a touch screen the clock decides.
const touch = matchMedia("(pointer: coarse)");

/** @type {{control: Element, event: MouseEvent} | null} */
let first = null;
let actedAt = 0;
/** @type {MouseEvent | null} */
let leftBy = null;
/** Where a finger or the mouse last came down, until a key is pressed or the mouse moves on. @type {PointerEvent | null} */
let down = null;
/** @type {{down: PointerEvent, until: number, px: number} | null} */
let resting = null;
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

export function forgetFinger() {
  down = resting = null;
}

/** Where in `area` the finger last came down, if it did so there. @param {Element | null} area */
export function fingerIn(area) {
  if (!down || !area) return null;
  const box = area.getBoundingClientRect();
  const [x, y] = [down.clientX - box.x, down.clientY - box.y];
  return x >= 0 && x <= box.width && y >= 0 && y <= box.height ? { x, y } : null;
}

/**
 * The page is changing by itself, so what comes to lie where the last tap fell has not been aimed at.
 * A tap anywhere else counts at once.
 * @param {boolean} [wholly] a new panel covers everything, so that a tap nearby is no better aimed
 */
export function expectNewControls(wholly = false) {
  resting = down && { down, until: performance.now() + NOTICE_MS, px: wholly ? NEAR_PX : SAME_PX };
}

/** @param {MouseEvent} before @param {MouseEvent} event */
const distance = (before, event) =>
  Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);

/** @param {MouseEvent} event */
const trails = (event) =>
  leftBy &&
  event.timeStamp - leftBy.timeStamp < SLOW_MS &&
  distance(leftBy, event) < (touch.matches ? NEAR_PX : STILL_PX);

/** @param {MouseEvent} event */
const controlOf = ({ target }) => target instanceof Element && target.closest(CONTROLS);

/** @param {MouseEvent} event */
const isUnaimed = (event) =>
  resting &&
  event.timeStamp < resting.until &&
  distance(resting.down, event) < resting.px &&
  controlOf(event) !== controlOf(resting.down);

/** @param {MouseEvent} before @param {MouseEvent} event */
function repeats(before, event) {
  const near = distance(before, event) < NEAR_PX;
  return near && (event.detail > 1 || (touch.matches && event.timeStamp - before.timeStamp < SOON_MS));
}

/** @param {MouseEvent} event */
function dropStrayTap(event) {
  const control = controlOf(event);
  if (!event.detail) {
    // The keyboard's, or a label's own.
    if (control !== first?.control) first = null;
    return;
  }
  const counts = control instanceof Element && control.closest(".stepper"); // every tap on one is meant
  const spent = control !== first?.control || (!counts && Date.now() - actedAt < ACTED_MS);
  if (trails(event) || isUnaimed(event) || (first && spent && repeats(first.event, event))) {
    event.preventDefault();
    event.stopPropagation();
  } else [first, leftBy] = [control ? { control, event } : null, null];
}

export function watchTaps() {
  /** A mouse that is moved is being aimed. @param {PointerEvent} event */
  const moved = (event) =>
    event.pointerType === "mouse" &&
    !event.buttons &&
    down &&
    distance(down, event) >= STILL_PX &&
    forgetFinger();
  addEventListener("pointerdown", (event) => (down = event), true);
  addEventListener("pointermove", moved, true);
  addEventListener("keydown", forgetFinger, true);
  addEventListener("click", dropStrayTap, true);
}

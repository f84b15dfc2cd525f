// Guards against double taps. The second tap must not repeat the first one's action. Nor may it press
// whatever has just appeared in that spot, such as a card under a shared device's cover, the next player's
// cover, or the "yes" of a confirmation.

const CONTROLS = "a, button, label, .place";
const NEAR_PX = 24;
const SOON_MS = 350;
const ACTED_MS = 500;
const SLOW_MS = 1000;
const STILL_PX = 4;
const SAME_PX = 12;
const NOTICE_MS = 2000;
// Safari does not count repeated taps in `event.detail`, so on a touch screen a double tap is detected by
// timing.
const touch = matchMedia("(pointer: coarse)");

/** @type {{control: Element, event: MouseEvent} | null} */
let first = null;
let actedAt = 0;
/** @type {MouseEvent | null} */
let screenChangingTap = null;
/**
 * The last press of a finger or the mouse. It is forgotten when a key is pressed or the mouse moves away.
 * @type {PointerEvent | null}
 */
let down = null;
/** @type {{down: PointerEvent, until: number, px: number} | null} */
let resting = null;
/** @type {Map<string, Promise<any>>} */
const underWay = new Map();

/**
 * Runs `act`, unless an action named `what` is still running, in which case that action's promise is
 * returned.
 * @template T @param {string} what @param {() => Promise<T>} act @returns {Promise<T>}
 */
export function once(what, act) {
  actedAt = Date.now();
  const acting = underWay.get(what) ?? act().finally(() => underWay.delete(what));
  underWay.set(what, acting);
  return acting;
}

/**
 * Call when the last tap is about to change the screen. A second tap on the same spot is then ignored for up
 * to a second.
 */
export function expectNewScreen() {
  screenChangingTap = first?.event ?? null;
}

export function forgetFinger() {
  down = resting = null;
}

/**
 * The position of the last press relative to `area`, or null if it was outside.
 * @param {Element | null} area
 */
export function fingerIn(area) {
  if (!down || !area) return null;
  const box = area.getBoundingClientRect();
  const [x, y] = [down.clientX - box.x, down.clientY - box.y];
  return x >= 0 && x <= box.width && y >= 0 && y <= box.height ? { x, y } : null;
}

/**
 * Call when the page changes without a tap. For a short while, a tap is ignored if it falls where the last
 * one did but on a different control, since it was not aimed at that control. A tap anywhere else counts at
 * once.
 * @param {boolean} [wholly] true if a new panel covers everything, which widens the area in which taps are ignored
 */
export function expectNewControls(wholly = false) {
  resting = down && { down, until: performance.now() + NOTICE_MS, px: wholly ? NEAR_PX : SAME_PX };
}

/** @param {MouseEvent} before @param {MouseEvent} event */
const distance = (before, event) =>
  Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);

/** @param {MouseEvent} event */
const followsScreenChange = (event) =>
  screenChangingTap &&
  event.timeStamp - screenChangingTap.timeStamp < SLOW_MS &&
  distance(screenChangingTap, event) < (touch.matches ? NEAR_PX : STILL_PX);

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
    // A click with no `detail` comes from the keyboard, or from a label passing a click to its input. It is
    // never dropped.
    if (control !== first?.control) first = null;
    return;
  }
  // Repeated taps on a stepper are deliberate.
  const counts = control instanceof Element && control.closest(".stepper");
  const spent = control !== first?.control || (!counts && Date.now() - actedAt < ACTED_MS);
  if (followsScreenChange(event) || isUnaimed(event) || (first && spent && repeats(first.event, event))) {
    event.preventDefault();
    event.stopPropagation();
  } else [first, screenChangingTap] = [control ? { control, event } : null, null];
}

export function watchTaps() {
  /**
   * Forgets the last press once the mouse moves, since its next click will be aimed.
   * @param {PointerEvent} event
   */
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

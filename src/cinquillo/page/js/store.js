// The page's whole state, and `update`, which is the only way to change it. Changes made together cause a
// single redraw.

/** @import {AppStatus} from "./backend/interface.js" */
/** @import {Me} from "./protocol.js" */
/** @import {Report} from "./screens/history/importing.js" */
/** @import {Child} from "./ui/dom.js" */

export const store = {
  /** The profile: this person's settings and tables. The profile is loaded before any screen is shown. */
  me: /** @type {Me} */ ({}),
  texts: /** @type {Record<string, string>} */ ({}),
  /** False while `texts` lacks the texts of the screens that load on demand. */
  allTexts: false,
  screen: /** @type {Screen<any> | null} */ (null),
  dialogs: /** @type {Dialog[]} */ ([]),
  toast: /** @type {{id: number, message: () => Child} | null} */ (null),
  /** Whether any request is being retried because the connection is lost. */
  retrying: false,
  /** The data that the current screen has requested with `need`, by name. */
  answers: /** @type {Record<string, {key: string, value?: any, error?: unknown}>} */ ({}),
  importing: /** @type {Report | null} */ (null),
  /** The record that was last opened from a file. */
  file: /** @type {string | null} */ (null),
  /** The table whose code was last typed here. */
  foundByCode: /** @type {string | null} */ (null),
  /** The seat that a tap has just asked the room for, until the room's screen takes up the request. */
  seatWanted: /** @type {{game?: string, after?: string} | null} */ (null),
  /** Whether there is a server, as the backend says. */
  server: true,
  /** The app's status, or null when the page has no engine. */
  app: /** @type {AppStatus | null} */ (null),
  installPrompt: /** @type {{prompt: () => Promise<unknown>} | null} */ (null),
  /** Whether the offer to install has just been answered. If so, no storage warning pops up in its place. */
  offerAnswered: false,
  notes: /** @type {Record<string, string>} */ ({}),
};

/**
 * @template State
 * @typedef {object} Screen
 * @property {State} state
 * @property {(state: State) => Child} draw describes the screen; it must not change state or make requests
 * @property {(state: State) => Child} [alerts] describes banners, drawn over the screen or inside its top dialog
 * @property {(state: State, leaving: AbortSignal) => unknown} [enter]
 * @property {(state: State) => unknown} [refresh] runs when another device's changes have reached this one
 * @property {(state: State) => unknown} [prepare] runs before each draw, to request any data that the state needs
 * @property {(state: State, focused: Element | null) => unknown} [drawn] runs after each draw, to measure and to move the focus
 */

/** @typedef {(close: () => void) => Child} DialogPart */
/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {DialogPart} body
 * @property {DialogPart} [footer]
 * @property {() => unknown} [prepare] runs before each draw, like a screen's `prepare`
 * @property {HTMLDialogElement} element
 * @property {number} depth
 */

let draw = () => {};
let due = false;
/** @type {(() => unknown)[]} */
const waiting = [];

/** @param {() => void} drawer */
export function drawWith(drawer) {
  draw = drawer;
}

/** @template {object} Part @param {Part} part the store, or anything in it @param {Partial<Part>} [changes] */
export function update(part, changes) {
  Object.assign(part, changes);
  if (due) return;
  due = true;
  // Redraw in a microtask and not in an animation frame, so that no tap lands on an outdated screen and a
  // hidden tab stays current.
  queueMicrotask(() => {
    due = false;
    draw();
    if (!due) for (const effect of waiting.splice(0)) effect();
  });
}

/** Runs once the page shows the changes made so far. @param {() => unknown} effect */
export const afterDraw = (effect) => waiting.push(effect);

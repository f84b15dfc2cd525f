// All that the page knows, and the one way to change it. Any number of changes make one redraw.

/** @import {AppStatus} from "./backend/interface.js" */
/** @import {Me} from "./protocol.js" */
/** @import {Report} from "./screens/history/importing.js" */
/** @import {Child} from "./ui/dom.js" */

export const store = {
  /** This device's settings and tables. It is loaded before any screen is shown. */
  me: /** @type {Me} */ ({}),
  texts: /** @type {Record<string, string>} */ ({}),
  /** False while `texts` lacks those of the screens that load late. */
  allTexts: false,
  screen: /** @type {Screen<any> | null} */ (null),
  dialogs: /** @type {Dialog[]} */ ([]),
  toast: /** @type {{id: number, message: () => Child} | null} */ (null),
  /** Whether anything is being tried again for want of a connection. */
  retrying: false,
  /** The latest answer to each question that a screen needs in order to draw. */
  answers: /** @type {Record<string, {key: string, value?: any, error?: unknown}>} */ ({}),
  importing: /** @type {Report | null} */ (null),
  /** The record that was last opened from a file. */
  file: /** @type {string | null} */ (null),
  /** The table whose code was last typed here. */
  foundByCode: /** @type {string | null} */ (null),
  /** Null on a server. */
  app: /** @type {AppStatus | null} */ (null),
  installPrompt: /** @type {{prompt: () => Promise<unknown>} | null} */ (null),
  /** So that a warning does not take the place of an offer that has just been put away. */
  offerAnswered: false,
  notes: /** @type {Record<string, string>} */ ({}),
};

/**
 * @template State
 * @typedef {object} Screen
 * @property {State} state
 * @property {(state: State) => Child} draw changes nothing and asks for nothing
 * @property {(state: State) => Child} [alerts] drawn over the screen, or inside its top dialog
 * @property {(state: State, leaving: AbortSignal) => unknown} [enter]
 * @property {(state: State) => unknown} [prepare] asks for whatever the state now needs
 * @property {(state: State, focused: Element | null) => unknown} [drawn] measures, and moves the focus
 */

/** @typedef {(close: () => void) => Child} DialogPart */
/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {DialogPart} body
 * @property {DialogPart} [footer]
 * @property {() => unknown} [prepare] as a screen's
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
  // Sooner than a frame: no tap can land on an old picture, and a hidden tab keeps up.
  queueMicrotask(() => {
    due = false;
    draw();
    if (!due) for (const effect of waiting.splice(0)) effect();
  });
}

/** Runs once the page shows the changes made so far. @param {() => unknown} effect */
export const afterDraw = (effect) => waiting.push(effect);

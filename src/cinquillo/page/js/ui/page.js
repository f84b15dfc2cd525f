// Draws the store: the current screen, any dialogs over it, and the toast.

import { afterDraw, store, update } from "../store.js";
import { closeDialogs, dialogContent } from "./dialogs.js";
import { find, h, patch } from "./dom.js";
import { retryBanner } from "./messages.js";
import { icon } from "./pictures.js";
import { t } from "./words.js";

/** @import {Screen} from "../store.js" */
/** @import {Size} from "./dom.js" */

let leaving = new AbortController();

export function drawPage() {
  const { screen, dialogs, toast } = store;
  const page = find("#page");
  if (!screen || !page) return;
  // The style sheets choose the felt's colour and the cards' backs by these data attributes.
  for (const look of /** @type {const} */ (["felt", "back"])) {
    const [{ dataset }, chosen] = [document.documentElement, store.me.settings?.[look] ?? ""];
    if (dataset[look] !== chosen) dataset[look] = chosen;
  }
  document.documentElement.classList.toggle("large", Boolean(store.me.settings?.large_cards));
  screen.prepare?.(screen.state);
  for (const dialog of dialogs) dialog.prepare?.();
  const focused = document.activeElement;
  // A modal dialog covers and silences everything outside it, so messages go inside the top one.
  const top = dialogs.at(-1);
  const alerts = [
    screen.alerts?.(screen.state) ?? (store.retrying && h("div.banners", {}, retryBanner())),
    toast && h("div.toast", { key: `toast ${toast.id}`, role: "alert" }, toast.message()),
  ];
  patch(page, [screen.draw(screen.state), !top && alerts]);
  for (const dialog of dialogs) {
    const { element } = dialog;
    patch(element, dialogContent(dialog, dialog === top && alerts));
    // Only a new dialog lacks its label. Testing `open` instead would reopen a dialog that Escape has just
    // closed.
    if (!element.hasAttribute("aria-label")) element.showModal();
    element.setAttribute("aria-label", t(dialog.title));
  }
  screen.drawn?.(screen.state, focused);
}

/** @template State @param {Screen<State>} screen */
export function show(screen) {
  const first = !store.screen;
  leaving.abort();
  leaving = new AbortController();
  closeDialogs();
  document.title = "Cinquillo";
  for (const place of ["#page", "#spoken"]) find(place)?.replaceChildren();
  update(store, { screen, answers: {} });
  afterDraw(() => {
    scrollTo(0, 0);
    if (!first) find("h1")?.focus({ preventScroll: true });
  });
  screen.enter?.(screen.state, leaving.signal);
}

/** The signal that aborts when the screen on show is left. */
export const untilLeaving = () => leaving.signal;

/** Whether the screen with this state is still on show. @param {unknown} state */
export const isShown = (state) => store.screen?.state === state;

/**
 * Draws a screen's title and its Back link.
 * @param {string} title @param {string} [href] @param {string} [label]
 */
export const pageHead = (title, href = "#/", label = t("menu.home")) =>
  h(
    "div.page-head",
    {},
    h("a.ghost.button", { href }, icon("back"), label),
    h("h1", { tabindex: -1 }, title),
  );

/** @type {WeakMap<Size, Element | null>} */
const measured = new WeakMap();

/**
 * Keeps `size` equal to an element's size, and redraws when that changes. Only a new element is measured at
 * once, since that makes the browser lay out the page ahead of its next frame.
 * @param {Size} size @param {string} selector
 */
export function measure(size, selector) {
  const element = find(selector);
  if (measured.get(size) === element) return;
  measured.set(size, element);
  function read() {
    if (measured.get(size) !== element) return;
    const { clientWidth: width = 0, clientHeight: height = 0 } = element ?? {};
    if (width !== size.width || height !== size.height) update(size, { width, height });
  }
  if (element) new ResizeObserver(read).observe(element);
  read();
}

/** Draws a screen that has only a message, under the game's name. @param {...import("./dom.js").Child} content */
export const noticeScreen = (...content) =>
  h("main.notice", {}, h("h1", { tabindex: -1 }, "Cinquillo"), content);

export const homeButton = (kind = "primary") => h(`a.${kind}.button`, { href: "#/" }, t("menu.home"));

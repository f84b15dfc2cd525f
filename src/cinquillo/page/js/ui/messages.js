// Toasts, banners and announcements for screen readers.

import { afterDraw, store, update } from "../store.js";
import { build, find, h } from "./dom.js";
import { t } from "./words.js";

/** @import {Child} from "./dom.js" */

// A toast stays up long enough for a slow reader.
const MS_PER_LETTER = 80;
let toasts = 0;

/**
 * Shows a brief message, which screen readers also announce. Returns a function that removes it early.
 * @param {string | (() => Child)} message
 * @param {boolean} [stays] whether it stays until it is removed or replaced
 */
export function toast(message, stays) {
  const id = ++toasts;
  const remove = () => store.toast?.id === id && update(store, { toast: null });
  update(store, { toast: { id, message: typeof message === "string" ? () => message : message } });
  if (stays) return remove;
  afterDraw(() =>
    setTimeout(remove, Math.max(4000, (find(".toast")?.textContent?.length ?? 0) * MS_PER_LETTER)),
  );
  return remove;
}

/**
 * Draws a message that stays on screen, with optional buttons.
 * @param {string} key @param {string} text @param {Child} [buttons]
 */
export function banner(key, text, buttons) {
  return h(
    "div.banner",
    { key, role: "alert", ".warning": key === "trouble" },
    h("p", {}, text),
    buttons && h("div.button-row", {}, buttons),
  );
}

/**
 * Draws a card that offers something, or warns of it, on the home screen.
 * @param {string} key @param {Child} picture @param {string} text @param {Child} buttons
 */
export const offerCard = (key, picture, text, buttons) =>
  h(
    "section.offer.paper",
    { key, role: "status" },
    picture,
    h("p", {}, text),
    h("div.button-row", {}, buttons),
  );

export const retryBanner = () => banner("trouble", t("trying_again"));

/**
 * Announces a sentence to screen readers, without showing it.
 * @param {string} sentence
 */
export function announce(sentence) {
  const log = find("#spoken");
  log?.append(build(h("p", {}, sentence)));
  if (log && log.children.length > 12) log.firstElementChild?.remove();
}

// Passing messages.

import { afterDraw, store, update } from "../store.js";
import { build, find, h } from "./dom.js";
import { t } from "./words.js";

/** @import {Child} from "./dom.js" */

const MS_A_LETTER = 80; // a slow reader's pace
let toasts = 0;

/** A message that is seen and spoken, and goes away. Gives what takes it away sooner. @param {string | (() => Child)} message */
export function toast(message) {
  const id = ++toasts;
  const remove = () => store.toast?.id === id && update(store, { toast: null });
  update(store, { toast: { id, message: typeof message === "string" ? () => message : message } });
  afterDraw(() =>
    setTimeout(remove, Math.max(4000, (find(".toast")?.textContent?.length ?? 0) * MS_A_LETTER)),
  );
  return remove;
}

/** News that stays on show. @param {string} key @param {string} text @param {Child} [buttons] */
export function banner(key, text, buttons) {
  return h(
    "div.banner",
    { key, role: "alert", ".warning": key === "trouble" },
    h("p", {}, text),
    buttons && h("div.button-row", {}, buttons),
  );
}

export const retryBanner = () => banner("trouble", t("trying_again"));

/** For screen readers only. @param {string} sentence */
export function announce(sentence) {
  const log = find("#spoken");
  log?.append(build(h("p", {}, sentence)));
  if (log && log.children.length > 12) log.firstElementChild?.remove();
}

// Dialogs over the screen.

import { store, update } from "../store.js";
import { deepen, watchBack } from "./back.js";
import { button, iconButton } from "./buttons.js";
import { h } from "./dom.js";
import { t } from "./words.js";

/** @import {Dialog, DialogPart} from "../store.js" */
/** @import {Child} from "./dom.js" */

/**
 * @param {string} title a catalogue key
 * @param {DialogPart} body
 * @param {DialogPart} [footer]
 * @param {Dialog["prepare"]} [prepare]
 */
export function openDialog(title, body, footer, prepare) {
  const depth = deepen(store.dialogs.at(-1)?.depth ?? 0);
  const dialog = { title, body, footer, prepare, depth, element: document.createElement("dialog") };
  const { element } = dialog;
  element.addEventListener("close", () => closeDialog(dialog));
  element.addEventListener("pointerdown", (event) => event.target === element && closeDialog(dialog));
  document.body.append(element);
  update(store, { dialogs: [...store.dialogs, dialog] });
}

/** @param {Dialog} dialog */
function closeDialog(dialog) {
  dialog.element.close();
  dialog.element.remove();
  update(store, { dialogs: store.dialogs.filter((other) => other !== dialog) });
}

watchBack((depth) => store.dialogs.filter((dialog) => dialog.depth > depth).map(closeDialog).length > 0);

export const closeDialogs = () => store.dialogs.forEach(closeDialog);

/** @param {Dialog} dialog @param {Child} alerts */
export function dialogContent(dialog, alerts) {
  const [title, close] = [t(dialog.title), () => closeDialog(dialog)];
  return [
    h("div.dialog-head", {}, h("h2", {}, title), iconButton("close", t("action.close"), close)),
    alerts,
    h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": title }, dialog.body(close)),
    dialog.footer && h("div.dialog-foot", {}, dialog.footer(close)),
  ];
}

/** @param {string} title a catalogue key @param {string} question @param {() => unknown} yes */
export function confirmFirst(title, question, yes) {
  openDialog(
    title,
    () => h("p", {}, question),
    (close) => [button(t("action.cancel"), close), button(t(title), () => [close(), yes()], "primary")],
  );
}

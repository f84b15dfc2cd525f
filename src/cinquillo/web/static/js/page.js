// What is on show: one screen, any dialogs over it, and passing messages.

import { icon } from "./art.js";
import { find, h, patch } from "./dom.js";
import { t } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @typedef {{draw: () => Child, alerts?: () => Child, drawn?: () => void, leave?: () => void}} Screen */

const MS_A_LETTER = 80; // a slow reader's pace

/** @type {Screen | null} */
let screen = null;
/** @type {Map<HTMLDialogElement, (alerts: Child) => Child>} */
const dialogs = new Map();

/** A modal dialog covers and silences everything outside it, so messages go inside the top one. */
const topDialog = () => [...dialogs.keys()].filter((dialog) => dialog.open).pop();

export function redraw() {
  const page = find("#page");
  const top = topDialog();
  const alerts = screen?.alerts?.();
  if (page && screen) patch(page, [screen.draw(), !top && alerts]);
  for (const [dialog, draw] of dialogs) patch(dialog, draw(dialog === top && alerts));
  screen?.drawn?.();
}

/** @param {Screen} next */
export function show(next) {
  const first = !screen;
  screen?.leave?.();
  closeDialogs();
  screen = next;
  document.title = "Cinquillo";
  find("#page")?.replaceChildren();
  redraw();
  scrollTo(0, 0);
  if (!first) find("h1")?.focus({ preventScroll: true });
}

export function closeDialogs() {
  for (const dialog of dialogs.keys()) dialog.close();
}

/**
 * @param {string} title a catalogue key
 * @param {(close: () => void) => Child} body
 * @param {(close: () => void) => Child} [footer]
 */
export function openDialog(title, body, footer) {
  const dialog = document.createElement("dialog");
  const close = () => dialog.close();
  dialogs.set(dialog, (alerts) => {
    dialog.setAttribute("aria-label", t(title));
    return [
      h("div.dialog-head", {}, h("h2", {}, t(title)), iconButton("close", t("action.close"), close)),
      alerts,
      h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": t(title) }, body(close)),
      footer && h("div.dialog-foot", {}, footer(close)),
    ];
  });
  dialog.addEventListener("close", () => {
    dialogs.delete(dialog);
    dialog.remove();
    redraw();
  });
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  redraw();
  dialog.showModal();
  redraw(); // now that it is on top, it takes the alerts
}

/** @param {string} title a catalogue key @param {string} question @param {() => unknown} yes */
export function confirmFirst(title, question, yes) {
  openDialog(
    title,
    () => h("p", {}, question),
    (close) => [button(t("action.cancel"), close), button(t(title), () => [close(), yes()], "primary")],
  );
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {string} [kind] */
export function button(label, onclick, kind = "plain") {
  return h(`button.${kind}.button`, { type: "button", onclick }, label);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return h(
    "button.icon-button",
    { type: "button", key: name, "aria-label": label, title: label, onclick },
    icon(name),
  );
}

/** A message that is seen and spoken, and goes away. @param {Child} message */
export function toast(message) {
  const parent = topDialog() ?? document.body;
  const element = h("div.toast", { role: "alert" }, message);
  find(".toast")?.remove();
  parent.append(element);
  setTimeout(() => element.remove(), Math.max(4000, (element.textContent ?? "").length * MS_A_LETTER));
}

/** For screen readers only. @param {string} sentence */
export function announce(sentence) {
  const log = find("#spoken");
  log?.append(h("p", {}, sentence));
  if (log && log.children.length > 12) log.firstElementChild?.remove();
}

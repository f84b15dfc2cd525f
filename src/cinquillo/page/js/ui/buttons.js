// Buttons, and their labels.

import { h } from "./dom.js";
import { icon } from "./pictures.js";
import { t } from "./words.js";

/** @import {Child, Props} from "./dom.js" */

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {string} [kind] */
export function button(label, onclick, kind = "plain") {
  return h(`button.${kind}.button`, { type: "button", onclick }, label);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Props} [more] */
export function iconButton(name, label, onclick, more) {
  return h(
    "button.icon-button",
    { type: "button", key: name, "aria-label": label, title: label, onclick, ...more },
    icon(name),
  );
}

/**
 * Draws a label as a bold name above a line of description.
 * @param {Child} name @param {Child} line
 */
export const captioned = (name, line) =>
  h("span.game-words", {}, h("strong", {}, name), line && h("small", {}, line));

/** A row of a menu. @param {string} picture @param {string} key @param {() => unknown} act */
export const menuItem = (picture, key, act) => button([icon(picture), t(key)], act, "item");

/** The button that closes a dialog. @param {() => unknown} close */
export const doneButton = (close) => button(t("action.done"), close, "primary");

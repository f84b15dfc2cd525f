// What a group's page says while it shows a stored copy, because the server cannot be reached.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t, when } from "../../ui/words.js";

/** @typedef {{name: string, as_of_ms?: number}} Page a group's page, or its league */

/** @param {Page} group */
export const isCutOff = (group) => group.as_of_ms !== undefined;

/** @param {string} picture @param {string} text */
export const quietLine = (picture, text) => h("p.needs-connection", { role: "status" }, icon(picture), text);

/** @param {Page} group */
export const cutOffLine = ({ as_of_ms }) =>
  as_of_ms !== undefined && quietLine("away", t("group.as_of", { when: when(as_of_ms) }));

/** Draws a button that cannot be used until the connection is back, and says so. @param {string} label */
export const forLater = (label) =>
  h(
    "button.plain.button.for-later",
    { type: "button", disabled: true },
    h("span", {}, label, h("small", {}, t("group.needs_connection"))),
  );

// The controls for a player's name and face, and for the computer's level and pace.

import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";

/** @import {Guest} from "../../backend/interface.js" */

/** @param {string} text A name to cut to the server's limit. The server counts code points, while `maxlength` would count an emoji as two. */
export const clipName = (text) => [...text].slice(0, store.me.menu.max_name).join("");

/**
 * Makes the `oninput` handler of a name field, which cuts the name to the longest allowed.
 * @param {(name: string) => unknown} typed @returns {(event: {target: HTMLInputElement}) => void}
 */
export const onName =
  (typed) =>
  ({ target }) => {
    if (clipName(target.value) !== target.value) target.value = clipName(target.value);
    typed(target.value);
  };

/**
 * Draws the fields for a player's name and avatar.
 * @param {Guest} guest @param {(changes: Partial<Guest>) => void} change @param {() => unknown} [done]
 */
export function guestFields(guest, change, done, faces = store.me.menu.avatars, whose = "field") {
  const oninput = onName((name) => change({ name }));
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key !== "Enter" || event.isComposing || done?.();
  return [
    h(
      "label.field",
      {},
      h("span", {}, t(`${whose}.name`)),
      h("input", { value: guest.name, autocomplete: "nickname", oninput, onkeydown }),
    ),
    choice(
      t(`${whose}.avatar`),
      faces,
      guest.avatar,
      (name) => [avatar(name), h("span.unseen", {}, t(`avatar.${name}`))],
      (name) => change({ avatar: name }),
      "avatars",
    ),
  ];
}

/** @param {string} level @param {(level: string) => unknown} choose */
export const levelField = (level, choose) =>
  choice(t("field.level"), store.me.menu.levels, level, (each) => t(`level.${each}`), choose);

/** @param {string} pace @param {(pace: string) => unknown} choose */
export const paceField = (pace, choose) =>
  choice(t("field.pace"), store.me.menu.paces, pace, (each) => t(`pace.${each}`), choose);

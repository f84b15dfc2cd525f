// The controls for a player's name and face, and for the computer's level and pace.

import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { choice, toggle } from "../../ui/fields.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";

/** @import {Guest} from "../../backend/interface.js" */

/**
 * Whether the service would refuse a name for its length. A name is never cut to fit.
 * @param {string} name
 */
export const isTooLong = (name) =>
  [...name.normalize().trim().replace(/\s+/g, " ")].length > store.me.menu.max_name;

export const tooLongNote = () =>
  h("p.field-error", { role: "alert" }, t("error.name_too_long", { limit: store.me.menu.max_name }));

/**
 * @param {string} label @param {string} value @param {(name: string) => unknown} typed
 * @param {() => unknown} [done] what Enter does @param {import("../../ui/dom.js").Props} [props]
 */
export function nameField(label, value, typed, done, props) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => typed(target.value);
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key !== "Enter" || event.isComposing || done?.();
  return h(
    "label.field",
    {},
    h("span", {}, label),
    h("input", { value, autocomplete: "off", oninput, onkeydown, ...props }),
  );
}

/** @param {string} label @param {string[]} faces @param {string} chosen @param {(face: string) => unknown} choose */
export const faceField = (label, faces, chosen, choose) =>
  choice(
    label,
    faces,
    chosen,
    (face) => [avatar(face), h("span.unseen", {}, t(`avatar.${face}`))],
    choose,
    "avatars",
  );

/**
 * Draws the fields for a player's name and avatar. They say "your" unless they are for another person.
 * @param {Guest} guest @param {(changes: Partial<Guest>) => void} change @param {() => unknown} [done]
 */
export const guestFields = (guest, change, done, faces = store.me.menu.avatars, isAnother = false) => [
  nameField(t(isAnother ? "group.name" : "field.name"), guest.name, (name) => change({ name }), done, {
    autocomplete: "nickname",
  }),
  isTooLong(guest.name) && tooLongNote(),
  faceField(t(isAnother ? "group.avatar" : "field.avatar"), faces, guest.avatar, (avatar) =>
    change({ avatar }),
  ),
];

/** @param {string} level @param {(level: string) => unknown} choose */
export const levelField = (level, choose) =>
  choice(t("field.level"), store.me.menu.levels, level, (each) => t(`level.${each}`), choose);

/** What this person's settings ask a table to play for them, when they play alone. */
export function autoPlay() {
  const { auto_pass, auto_card } = store.me.settings;
  return !auto_pass ? "none" : auto_card ? "cards" : "passes";
}

/**
 * The switches for the moves that are made for this person.
 * @param {(changes: {auto_pass?: boolean, auto_card?: boolean}) => unknown} change
 */
export function autoPlayFields(change, withCard = true) {
  const { auto_pass, auto_card } = store.me.settings;
  return [
    toggle(t("setting.auto_pass"), auto_pass, (on) => change({ auto_pass: on })),
    withCard && auto_pass && toggle(t("setting.auto_card"), auto_card, (on) => change({ auto_card: on })),
  ];
}

/** @param {string} pace @param {(pace: string) => unknown} choose */
export const paceField = (pace, choose) =>
  choice(t("field.pace"), store.me.menu.paces, pace, (each) => t(`pace.${each}`), choose);

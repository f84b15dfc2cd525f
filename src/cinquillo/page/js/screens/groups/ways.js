// The ways to play with other people, which are the same with a group and without one.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { entry } from "../../ui/fields.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { onDevice } from "../shared/engine.js";
import { goToTable, openTable } from "../shared/opening.js";
import { isCutOff } from "./cut_off.js";
import { openOwnAddress } from "./own_address.js";
import { meIn } from "./visit.js";

/** @import {GroupPage} from "../../backend/interface.js" */
/** @import {Child} from "../../ui/dom.js" */

/**
 * @typedef {object} Way
 * @property {string} key
 * @property {string} picture
 * @property {string | (() => unknown) | null} to an address, something to do, or null if it needs a connection
 * @property {string | false} [line] the key of a line under the name
 */

/**
 * The ways to play, with the best one that works now first.
 * @param {GroupPage} [group] @param {boolean} [counts] whether the group gets the result
 * @returns {[Way, ...Way[]]}
 */
function waysFor(group, counts = Boolean(group)) {
  const id = counts ? group?.id : undefined;
  const isOffline = group ? isCutOff(group) : backend.server && store.app?.connected === false;
  /** @param {boolean} one_device */
  const open = (one_device) => () =>
    openTable({ shared: true, one_device, ...(group && asMember(group)), group: isOffline ? null : id });
  /** @type {Way} */
  const phones = { key: "family.phones", picture: "people", to: isOffline ? null : open(false) };
  // A group's tables live on its server. Its pad is the one thing that is kept for it with no connection.
  const missesGroup = isOffline && counts;
  /** @type {Way} */
  const here = {
    key: "family.here",
    picture: "phone",
    to: open(true),
    line: missesGroup && "family.uncounted",
  };
  /** @type {Way} */
  const pad = { key: "pad", picture: "sheet", to: id ? `#/pad/new/${id}` : "#/pad", line: "group.pad.line" };
  const to = isOffline ? null : `#/tournament/new/${id}`;
  const tournament = id
    ? [{ key: "group.tournament", picture: "star", to, line: "group.tournament.line" }]
    : [];
  if (!backend.server) return [here, pad, ...tournament, { ...phones, to: openOwnAddress }];
  if (id && onDevice(id)) return [here, pad, ...tournament];
  if (missesGroup) return [pad, here, phones, ...tournament];
  return isOffline ? [here, pad, phones] : [phones, here, pad, ...tournament];
}

/** Opens a table for someone who has no group. */
export function playBestWay() {
  const [{ to }] = waysFor();
  if (typeof to === "function") to();
}

/** @param {GroupPage} group */
function asMember(group) {
  const { name, avatar } = meIn(group);
  return { game: group.game, house: group.house, name, avatar };
}

/** @param {Way} way @param {string} kind */
function wayButton({ key, picture, to, line }, kind) {
  const note = to ? line : "group.needs_connection";
  const content = [icon(picture), h("span", {}, t(key), note && h("small", {}, t(note)))];
  if (typeof to === "string") return h(`a.${kind}.button`, { key, href: to }, content);
  if (to) return button(content, to, kind);
  return h(`button.${kind}.button.for-later`, { type: "button", disabled: true }, content);
}

/**
 * Draws the best way on a card, under `choices`, and the other ways below it.
 * @param {Child} choices @param {GroupPage} [group] @param {boolean} [counts] as for `waysFor`
 */
export function ways(choices, group, counts) {
  const [best, ...others] = waysFor(group, counts);
  return [
    h(
      "div.ways",
      { key: "ways" },
      h("section.paper.house-game", {}, choices, wayButton(best, "wide.primary")),
      others.map((way) => wayButton(way, "ghost")),
    ),
    backend.server && store.app?.connected !== false && h("section.paper", { key: "code" }, joinByCode()),
  ];
}

function joinByCode() {
  const join = (/** @type {string} */ code) =>
    goToTable(async () => {
      const found = await backend.findTable({ code });
      if ("tournament" in found) return { id: found.tournament, place: "tournament" };
      update(store, { foundByCode: found.id });
      return found;
    });
  return entry(t("family.code"), t("family.join"), join, {
    inputmode: "numeric",
    placeholder: "123 456",
    maxlength: 20,
  });
}

// What the screens about a person share.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { dateIn, joinDetails, t } from "../../ui/words.js";

/** @import {Someone, Person} from "../../protocol.js" */
/** @typedef {{you: Person | null, problem: unknown}} Known */

/** The backend, for the screens that are shown only where there is a server. */
export const server = /** @type {Required<typeof backend>} */ (backend);

/** @param {Known} state */
export const loadYou = (state) =>
  server.you().then(
    (you) => update(state, { you, problem: null }),
    (problem) => update(state, { problem }),
  );

/** The groups that were founded in the app, and are not on the server. @param {Person} you */
export const groupsOnDevice = (you) =>
  store.app ? store.me.groups.filter(({ id }) => !you.groups.includes(id)) : [];

/**
 * Sends the server whatever it lacks. Resolves to the person as it then knows them, and whether anything is
 * still only on this device.
 */
export async function saveFirst() {
  const sync = store.me.borrowed ? null : await backend.synchronise?.();
  const you = await server.you();
  return { you, unsaved: Boolean(sync?.unsaved || sync?.refused || groupsOnDevice(you).length) };
}

/** @param {number} ms */
export const day = (ms) => dateIn(new Date(ms), "day_year").replaceAll(" ", "\u00a0");

/** @param {Someone} who */
export const nameOf = (who) => who.name || t("you.nameless");

/** @param {Someone} who */
export const summary = ({ matches, unfinished, played_ms }) =>
  joinDetails([
    t("history.matches", { count: matches }),
    unfinished > 0 && t("you.unfinished", { count: unfinished }),
    played_ms !== null && day(played_ms),
  ]);

/** @param {Someone} who */
export const someone = (who) =>
  h(
    "span.someone",
    {},
    avatar(who.avatar),
    h("span", {}, h("strong", {}, h("bdi", {}, nameOf(who))), h("small", {}, summary(who))),
  );

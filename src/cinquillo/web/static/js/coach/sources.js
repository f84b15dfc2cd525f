// Where a record to review comes from: a table, my history or a file.

import { Problem, request } from "../api.js";
import { me } from "../profile.js";
import { t } from "../words.js";

/** @import {Guest, State} from "../types.js" */

/**
 * @typedef {object} Source
 * @property {Blob} record
 * @property {number} seat
 * @property {Guest[]} players as far as they are known
 * @property {string | null} level the rivals', if all were bots
 */

/** @type {Blob | null} */
let opened = null;

/** @param {File} file */
export async function reviewFile(file) {
  if (file.size > me.menu.max_record) throw new Problem("record_too_big", { limit: me.menu.max_record });
  opened = new Blob([await file.arrayBuffer()]);
  location.hash = "#/review/file";
}

/** @param {string} from @param {string} id @returns {Promise<Source>} */
export async function loadSource(from, id) {
  if (from === "t") {
    const path = `api/tables/${encodeURIComponent(id)}`;
    /** @type {[State, string]} */
    const [state, record] = await Promise.all([request("GET", path), request("GET", `${path}/record`)]);
    const players = state.seats.filter((player) => player !== null);
    const alone = players.filter(({ level }) => !level).length === 1;
    return {
      record: new Blob([record]),
      seat: state.you.seats[0] ?? 0,
      players,
      level: alone ? state.level : null,
    };
  }
  if (from === "h") {
    const { record, seat, names, level } = await request("GET", `api/history/${encodeURIComponent(id)}`);
    const players = names.map((/** @type {string} */ name) => ({ name, avatar: "" }));
    return { record: new Blob([record]), seat, players, level };
  }
  if (!opened) throw new Problem("reopen");
  return { record: opened, seat: 0, players: [], level: null };
}

/** @param {Source} source @param {number} seat @returns {Guest} */
export function playerOf({ players }, seat) {
  const known = players[seat];
  return {
    name: known ? known.name || t("you") : t("review.seat", { number: seat }),
    avatar: known?.avatar || (me.menu.avatars[seat] ?? ""),
  };
}

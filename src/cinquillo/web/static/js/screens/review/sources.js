// Where a record to review comes from: a table, my history or a file.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { store } from "../../store.js";
import { t } from "../../ui/words.js";

/** @import {Guest} from "../../backend/interface.js" */

/**
 * @typedef {object} Source
 * @property {string} record
 * @property {number} seat
 * @property {Guest[]} players as far as they are known
 * @property {string | null} level the rivals', if all were bots
 */

/** @param {string} from @param {string} id @returns {Promise<Source>} */
export async function loadSource(from, id) {
  if (from === "t") {
    const [state, record] = await Promise.all([backend.table(id), backend.record(id)]);
    const players = state.seats.filter((player) => player !== null);
    const alone = players.filter(({ level }) => !level).length === 1;
    return { record, seat: state.you.seats[0] ?? 0, players, level: alone ? state.level : null };
  }
  if (from === "h") {
    const { record, seat, names, level } = await backend.pastMatch(id);
    return { record, seat, players: withFaces(names, seat), level };
  }
  if (store.file === null) throw new Problem("reopen");
  return { record: store.file, seat: 0, players: [], level: null };
}

/** The history keeps only names. @param {string[]} names @param {number} mine */
function withFaces(names, mine) {
  const { menu, settings } = store.me;
  const bots = new Map(Object.entries(menu.bots));
  const known = names.map((name, seat) => (seat === mine ? undefined : bots.get(name)));
  if (!known.includes(settings.avatar)) known[mine] = settings.avatar;
  const spare = menu.avatars.filter((face) => !known.includes(face));
  return names.map((name, seat) => ({ name, avatar: known[seat] ?? spare.shift() ?? "" }));
}

/** @param {Source} source @param {number} seat @returns {Guest} */
export function playerOf({ players }, seat) {
  const known = players[seat];
  return {
    name: known ? known.name || t("you") : t("review.seat", { number: seat }),
    avatar: known?.avatar || (store.me.menu.avatars[seat] ?? ""),
  };
}

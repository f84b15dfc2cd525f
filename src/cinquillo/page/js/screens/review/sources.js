// Where a record to review comes from (a table, my history or a file), and who played it.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { STORAGE } from "../../storage_name.js";
import { store } from "../../store.js";
import { t } from "../../ui/words.js";

/** @import {Seated} from "../../protocol.js" */

/**
 * @typedef {object} Source
 * @property {string} record
 * @property {number | null} seat the player's own seat, if known
 * @property {boolean} [shared] whether several people played on this device
 * @property {Seated[]} players the players, or an empty list if they are not known
 */

const FILE = `${STORAGE}.file`;
const NOTE = /^[^\S\r\n]*#\s*seats\s+1\s*:.*\r?\n?/gim;

/** @param {string} from @param {string} id @returns {Promise<Source>} */
export async function loadSource(from, id) {
  if (from === "t") {
    const [state, record] = await Promise.all([backend.table(id), backend.record(id)]);
    const players = state.seats
      .filter((player) => player !== null)
      .map(({ name, avatar, level }) => ({ name, avatar, level }));
    return { record, seat: state.you.seats[0] ?? null, shared: state.you.seats.length > 1, players };
  }
  if (from === "h") {
    const { record, seat, names, level } = await backend.pastMatch(id);
    return { record, seat, players: withFaces(names, seat, level) };
  }
  const record = openedFile();
  if (record === null) throw new Problem("reopen");
  return { record, seat: null, players: [] };
}

/**
 * Returns the record last opened from a file. A copy goes in session storage, where the browser allows it, so
 * that it survives a reload.
 */
function openedFile() {
  try {
    if (store.file === null) return sessionStorage.getItem(FILE);
    sessionStorage.removeItem(FILE);
    sessionStorage.setItem(FILE, store.file);
  } catch (error) {
    console.warn(error);
  }
  return store.file;
}

/**
 * Gives each player an avatar, since the history stores only their names.
 * @param {string[]} names @param {number} mine @param {string | null} level
 */
function withFaces(names, mine, level) {
  const { menu, settings } = store.me;
  const cast = level === "mixed" ? menu.cast : [];
  const bots = new Map(Object.entries(menu.bots));
  for (const { name, id } of cast) bots.set(name, id);
  const known = names.map((name, seat) => (seat === mine ? undefined : bots.get(name)));
  if (!known.includes(settings.avatar)) known[mine] = settings.avatar;
  const spare = menu.avatars.filter((face) => !known.includes(face));
  return names.map((name, seat) => ({
    name,
    avatar: known[seat] ?? spare.shift() ?? "",
    level: seat === mine || level === "mixed" ? null : level,
  }));
}

/**
 * Completes the list of players, giving each unknown seat a numbered name and an avatar.
 * @param {Seated[]} known @param {number} count @returns {Seated[]}
 */
export const everyone = (known, count) =>
  Array.from(
    { length: count },
    (_, seat) =>
      known[seat] ?? {
        name: t("review.seat", { number: seat }),
        avatar: store.me.menu.avatars[seat] ?? "",
        level: null,
      },
  );

/** @param {Seated} player */
const isOfCast = ({ avatar }) => store.me.menu.cast.some(({ id }) => id === avatar);

/**
 * The level of a seat's rivals if they were all bots of one level, none of the cast, and otherwise null.
 * @param {Seated[]} players @param {number} seat
 */
export function rivalsOf(players, seat) {
  const [level = null, ...others] = new Set(
    players.filter((_, each) => each !== seat).map((each) => (isOfCast(each) ? null : each.level)),
  );
  return others.length > 0 ? null : level;
}

/**
 * Adds a comment to the record that says who sat where. service/learning/seat_notes.py reads the comment.
 * @param {string} record @param {number} seat @param {Seated[]} players
 */
export const withNote = (record, seat, players) =>
  `${record.replace(NOTE, "").trimEnd()}\n# seats 1: ${JSON.stringify({ seat, players })}\n`;

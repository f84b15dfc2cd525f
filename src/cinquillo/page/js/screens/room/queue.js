// Waiting for a seat in the room. The server seats only a page that keeps asking, so closing it leaves the queue.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { replacePlace } from "../../ui/back.js";
import { complain } from "../shared/problems.js";

/** @import {Calls, RoomPlace, RoomState} from "../../protocol.js" */

/**
 * @typedef {object} Room
 * @property {RoomState | null} state
 * @property {string} game
 * @property {string | null} after the finished table whose people this player wants to play again
 * @property {boolean} wanting whether the player wants a seat
 * @property {unknown} problem why the last request failed, if it did
 * @property {() => void} askNow cuts short the pause before the next request
 */

const WAITING_MS = 1000;
const LOOKING_MS = 5000;
/** The refusals that pass by themselves, as when a server is being replaced. */
const PASSING = ["offline", "database_unavailable", "too_fast"];

/** The room's calls, which every backend that has a server can make. */
export const server = /** @type {Required<Calls>} */ (/** @type {unknown} */ (backend));

/** @param {Room} room @param {Partial<Room>} changes */
export function want(room, changes) {
  update(room, changes);
  room.askNow();
}

/**
 * Keeps the room's state fresh, and the server told of what the player wants, until the screen is left. The
 * requests go one at a time, so that a late one cannot put someone back in the queue.
 * @param {Room} room @param {AbortSignal} leaving
 */
export async function attend(room, leaving) {
  let isQueued = false;
  leaving.addEventListener("abort", () => room.askNow());
  document.addEventListener("visibilitychange", () => room.askNow(), { signal: leaving });
  while (!leaving.aborted) {
    const pause = new Promise((resume) => {
      room.askNow = () => resume(null);
      setTimeout(
        resume,
        room.wanting || room.problem || room.state?.place.penalty_seconds ? WAITING_MS : LOOKING_MS,
      );
    });
    const wasQueued = isQueued;
    // Someone who is looking elsewhere would miss their first turn.
    isQueued = room.wanting && !document.hidden;
    try {
      const place = await ask(room, isQueued, wasQueued);
      update(room, { problem: null });
      if (place?.table && (isQueued || wasQueued) && !leaving.aborted)
        return replacePlace(`#/t/${place.table}`);
    } catch (problem) {
      update(room, { problem });
      if (room.wanting && !PASSING.includes(asProblem(problem).code)) {
        complain(problem);
        update(room, { wanting: false });
      }
    }
    await pause;
  }
  // If this is lost, the silence takes the player out of the queue a moment later.
  const place = isQueued ? await server.stopWaiting().catch(() => null) : null;
  // It was too late to back out. Staying away now would count as leaving the match.
  if (place?.table) location.assign(`#/t/${place.table}`);
}

/** @param {Room} room @param {boolean} isQueued @param {boolean} wasQueued @returns {Promise<RoomPlace | undefined>} */
async function ask(room, isQueued, wasQueued) {
  const { state, game, after } = room;
  const asked = isQueued ? server.waitForSeat({ game, after }) : wasQueued ? server.stopWaiting() : null;
  const place = await asked;
  const known = state && place ? (room.state ?? state) : await server.room();
  update(room, { state: { ...known, place: place ?? known.place } });
  return room.state?.place;
}

// Moves a person's own play from the server to the device, once the device has all that the server has.
//
// Nothing is held up meanwhile. The device synchronises while the player thinks, and takes over only if nothing
// changed on the server during that run. Otherwise it tries again at the player's next turn.

import { keep, recalled } from "./device/copies.js";
import { askEngine } from "./device/engine.js";
import { report, status } from "./device/status.js";
import { hasCaughtUp, isOwn, waitsForPlayer } from "./sides.js";

/** @import {PadState, State} from "../protocol.js" */
/** @import {SyncStatus} from "./interface.js" */

/**
 * Something that a screen is following on the server.
 * @typedef {object} Feed
 * @property {string} name
 * @property {string} id
 * @property {State | PadState | null} own its latest state, if it is an own table or pad
 * @property {(copy: State | PadState) => void} move follows it on the device instead, starting from that copy
 */

const AHEAD = "ahead on the server";
/** A browser that never gets the engine would otherwise note every table for good. */
const MOST_AHEAD = 100;

/** @type {Set<Feed>} */
export const feeds = new Set();
/** The tables and pads that a run did not bring to the device, so that it is not tried at every move. */
const staying = new Set();
let [changes, changesReceived, sending, running] = [0, 0, 0, false];

/**
 * The ids of the own tables and pads whose latest changes may be only on the server. They are stored, since
 * the page can be closed before the device has them.
 * @returns {string[]}
 */
export const ahead = () => recalled(AHEAD) ?? [];

/** @param {string} id */
export const markAhead = (id) => ahead().includes(id) || keep(AHEAD, [...ahead(), id].slice(-MOST_AHEAD));

/** @param {string[]} ids */
export const unmarkAhead = (ids) =>
  keep(
    AHEAD,
    ahead().filter((id) => !ids.includes(id)),
  );

/** Sends the server a change to something of this person's own. @template T @param {() => Promise<T>} send */
export async function changeOnServer(send) {
  [changes, sending] = [changes + 1, sending + 1];
  try {
    return await send();
  } finally {
    sending--;
    handOver();
  }
}

/** @param {Feed} feed @param {State | PadState} state what the server has just sent */
export function noteState(feed, state) {
  if (!isOwn(state)) return;
  markAhead(feed.id);
  // A table synchronises only while it has a match in play, so each new match is another chance.
  if (!feed.own || matchAt(feed.own) !== matchAt(state)) staying.delete(feed.id);
  feed.own = state;
  if (staying.has(feed.id)) return;
  changes++;
  handOver();
}

/** @param {string} id */
export const isMoving = (id) => ahead().includes(id) && !staying.has(id);

/** @param {State | PadState} state */
const matchAt = (state) => ("you" in state ? state.match?.id : null);

/** Hands over if the moment is right. Call it whenever that may have become so. */
export async function handOver() {
  const moving = [...feeds].filter(({ id, own }) => own && !staying.has(id));
  const left = ahead().filter((id) => ![...feeds].some((feed) => feed.id === id));
  const isDue = !status.local || changes !== changesReceived || moving.length + left.length > 0;
  const isQuiet = sending === 0 && moving.every(({ own }) => own && waitsForPlayer(own));
  // After a failure the engine tries again by itself, and its next status brings us back here.
  if (running || !isDue || !isQuiet || !status.usable || status.engine !== "ready" || status.sync?.problem)
    return;
  const before = changes;
  running = true;
  /** @type {SyncStatus | null} */
  const run = await askEngine("synchronise").catch(() => null);
  const copies = await Promise.all(moving.map(({ name, id }) => askEngine(name, id).catch(() => null)));
  running = false;
  if (!run?.caught_up || run.problem || !status.usable) return;
  if (changes !== before) return void handOver();
  changesReceived = before;
  unmarkAhead(left);
  for (const [at, feed] of moving.entries()) {
    if (!(copies[at] && feed.own && hasCaughtUp(copies[at], feed.own))) staying.add(feed.id);
    else if (feeds.has(feed)) feed.move(copies[at]);
  }
  report({ local: true });
}

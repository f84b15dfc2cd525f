// Plain questions about a table's state.

import { t } from "../../ui/words.js";

/** @import {Player, State} from "../../types.js" */
/** @import {Playing, Table} from "./state.js" */

/** @param {State} state @returns {state is Playing} */
export const isPlaying = (state) => state.match !== null;

/** @param {State} state @param {number} seat */
export const playerAt = (state, seat) => /** @type {Player} */ (state.seats[seat]);

/** @param {State} state @param {number} seat */
export const nameAt = (state, seat) => state.seats[seat]?.name || t("you");

/** The seat of a device that holds just one. @param {State} state */
export const soleSeat = ({ you }) => (you.seats.length === 1 ? you.seat : null);

/** @param {State} state @param {number | null} id */
export const isMine = (state, id) => state.you.seats.some((seat) => state.seats[seat]?.id === id);

/** @param {State} state */
export const isHost = (state) => isMine(state, state.host);

/** @param {State} state @param {number | null} id */
export const playerById = (state, id) => state.seats.find((player) => player?.id === id) ?? null;

/** @param {State} state */
export const isMyTurn = (state) =>
  state.you.legal_moves.length > 0 && !state.seats[state.you.seat ?? -1]?.covered;

/** @param {State} state */
export const showsScore = ({ rules }) => rules.keeps_score;

/** @param {State} state @param {number} seat */
export const teamOf = ({ rules }, seat) => (rules.teams ? ["a", "b"][rules.sides[seat] ?? 0] : undefined);

/** @param {Playing} state */
export const roundKey = ({ match }) => `${match.id}/${match.round_number}`;

/** @param {number} value */
export const signed = (value) => String(value).replace("-", "−");

/** A lesson and a small child have guidance of their own. @param {State} state */
export const isCoached = ({ hints, kind }) => hints && kind !== "tutorial" && kind !== "child";

/** Whether the hand that a shared device was sent, and all that follows from it, must stay out of sight. @param {Table} table */
export const isCovered = ({ state: { you }, uncovered }) =>
  you.seats.length > 1 && you.seat !== null && uncovered !== you.seat;

/** @param {Table} table */
export function secondsLeft({ state, received }) {
  return state.countdown === null
    ? null
    : Math.max(0, Math.ceil(state.countdown - (Date.now() - received) / 1000));
}

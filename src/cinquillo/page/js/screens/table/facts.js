// Small helpers that read a table's state.

import { store } from "../../store.js";
import { t } from "../../ui/words.js";
import { onDevice } from "../shared/engine.js";

/** @import {SeatState, State} from "../../protocol.js" */
/** @import {Playing, Table} from "./state.js" */

/** @param {State} state @returns {state is Playing} */
export const isPlaying = (state) => state.match !== null;

/** @param {State} state @param {number} seat */
export const playerAt = (state, seat) => /** @type {SeatState} */ (state.seats[seat]);

/**
 * This device's seat, or null if it has none or is being passed between several players.
 * @param {State} state
 */
export const soleSeat = ({ you }) => (you.shared ? null : you.seat);

/** @param {State} state @param {number | null} id */
export const isMine = (state, id) => state.you.seats.some((seat) => state.seats[seat]?.id === id);

/**
 * Whether the table is open to several devices.
 * @param {State} state
 */
export const isShared = (state) => Boolean(state.code || state.one_device) || isArranged(state);

/** Whether the seats were given out by a tournament or among strangers. @param {State} state */
export const isArranged = ({ tournament, traits }) => Boolean(tournament || traits.strangers);

/**
 * Whether no other device can come to the table. A device's storage may hold tables that do not say so.
 * @param {State} state
 */
export const isOneDevice = ({ id, one_device }) => one_device || onDevice(id);

/** @param {State} state */
export const isHost = (state) => isMine(state, state.host);

/** @param {State} state @param {number | null} id */
export const playerById = (state, id) => state.seats.find((player) => player?.id === id) ?? null;

/** Whether the table waits for a move from this device. @param {State} state */
export const isMyTurn = (state) =>
  state.you.legal_moves.length > 0 && !state.you.forced && !state.seats[state.you.seat ?? -1]?.covered;

/** The deal of the day is judged by the cards left, so its score would only mislead. @param {State} state */
export const showsScore = ({ rules, daily }) => rules.keeps_score && !daily;

/** @param {State} state @param {number} seat */
export const teamOf = ({ rules }, seat) => (rules.teams ? ["a", "b"][rules.sides[seat] ?? 0] : undefined);

/** @param {Playing} state */
export const roundKey = ({ match }) => `${match.id}/${match.round_number}`;

/** @param {State} state */
export const isCoached = ({ hints, traits }) => hints && traits.coached;

/**
 * Whether the hand must be hidden, along with anything derived from it. On a device that is passed around, a
 * hand stays hidden until its owner uncovers it.
 * @param {Table} table
 */
export const isCovered = ({ state: { you }, uncovered }) =>
  you.shared && you.seat !== null && uncovered !== you.seat;

/** @param {Table} table */
export function secondsLeft({ state, received }) {
  return state.countdown === null
    ? null
    : Math.max(0, Math.ceil(state.countdown - (Date.now() - received) / 1000));
}

/**
 * The players whose seats are on this device.
 * @param {State} state
 */
export const myPlayers = (state) => state.you.seats.map((seat) => playerAt(state, seat));

/** Whether a seat of this device has a child's help. @param {State} state */
export const hasChild = (state) => myPlayers(state).some((player) => player.child_help);

/**
 * The step of help ("show", "ask" or "alone") of the child whose hand is on screen, or null if no child's
 * hand is.
 * @param {Table} table
 */
export const childStep = (table) =>
  (!isCovered(table) && table.state.seats[table.state.you.seat ?? -1]?.child_help) || null;

/**
 * Whether more than one person, not counting computer players, is seated.
 * @param {State} state
 */
export const hasCompany = ({ seats }) => seats.filter((player) => player && !player.level).length > 1;

/**
 * The computer players now in seats that this device left and may take back.
 * @param {State} state
 */
export const vacated = (state) => state.you.vacated.flatMap((id) => playerById(state, id) ?? []);

/**
 * A label naming the person whose cards a computer player took over, if there was one.
 * @param {SeatState} bot
 */
export const inPlaceOf = ({ was, kept }) => was && t(kept ? "seat.kept" : "seat.was", { name: was });

/**
 * The table's group, if this person is a member of it.
 * @param {State} state
 */
export const myGroup = ({ group }) => store.me.groups.find(({ id }) => id === group);

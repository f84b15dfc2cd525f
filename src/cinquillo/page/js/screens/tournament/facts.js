// Small helpers that read a tournament's state. What the code calls a tournament's "rounds" and "hands", the
// screens call "matches" and "rounds".

import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { joinDetails, t } from "../../ui/words.js";
import { onDevice } from "../shared/engine.js";

/** @import {EntrantState, TableProgress, TournamentState as State} from "../../protocol.js" */

/** @param {State} state @param {number | null} id */
export const entrant = (state, id) => state.entrants.find((each) => each.id === id);

/** @param {State} state */
export const present = ({ entrants }) => entrants.filter(({ status }) => status === "in");

/**
 * Whether there are too few entrants to start, in which case the screen highlights adding players.
 * @param {State} state
 */
export const lacksPlayers = (state) => present(state).length < 2;

/** @param {State} state */
export const myTable = ({ tables, you }) => tables.find(({ seats }) => you !== null && seats.includes(you));

/** @param {State} state */
export const stillPlaying = ({ tables }) => tables.filter(({ status }) => status === "playing").length;

/** @param {State} state */
export const onPads = ({ plan }) => plan.medium === "pads";

/** @param {State} state @param {TableProgress} table */
export const addressOf = (state, { id }) => `#/${onPads(state) ? "pad" : "t"}/${id}`;

/** @param {State} state */
export const nameOf = ({ plan }) => plan.name || t("tournament");

/** @param {State} state */
export function stageInWords({ stage, round, plan }) {
  return t(`tournament.stage.${stage}`, { number: round, count: plan.rounds });
}

/** @param {State} state */
export const planInWords = ({ id, plan }) =>
  joinDetails([
    t(`game.${plan.game}`),
    t("tournament.hands.each", { count: plan.hands }),
    !onDevice(id) && t(`tournament.medium.${plan.medium}`),
  ]);

/**
 * Draws an entrant's avatar and name, or a computer player's if no entrant is given.
 * @param {Pick<EntrantState, "name" | "avatar">} [who]
 */
export const person = (who) => [
  who ? avatar(who.avatar) : h("span.machine", {}, icon("robot")),
  h("bdi", {}, who?.name ?? t("lobby.bot")),
];

// The players at a shared table, with what the host may do about each.

import { store } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice, toggle } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { joinDetails, t } from "../../ui/words.js";
import { autoPlay, autoPlayFields, levelField, paceField } from "../shared/player_fields.js";
import { remember } from "../shared/profile.js";
import { send } from "./commands.js";
import { inPlaceOf, isHost, isMine, isOneDevice, isShared } from "./facts.js";
import { teamBadge } from "./seats.js";

/** @import {SeatState, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {Table} table */
export function roster(table) {
  const { state } = table;
  const rows = state.seats.map(
    (player, seat) =>
      player &&
      h(
        "li",
        { key: player.id },
        portrait(state, seat),
        who(state, seat),
        isHost(state) && hostTools(table, player),
      ),
  );
  return h("ol.roster", {}, rows);
}

/** @param {State} state @param {number} seat */
export function portrait(state, seat) {
  const player = state.seats[seat];
  return h(
    "span.portrait",
    { ".absent": player?.away },
    player ? avatar(player.avatar) : h("span.vacant", {}, isHost(state) && icon("plus")),
    player?.id === state.host && h("span.crown", {}, icon("crown")),
    teamBadge(state, seat),
  );
}

/** @param {State} state @param {number} seat */
export function who(state, seat) {
  const player = state.seats[seat];
  return h(
    "span.who",
    {},
    h("bdi", {}, player?.name ?? t("lobby.empty")),
    player && h("small", {}, tags(state, player)),
  );
}

/** @param {State} state @param {SeatState} player */
function tags(state, player) {
  return joinDetails([
    isMine(state, player.id) && !isOneDevice(state) && t("you"),
    player.id === state.host && t("seat.host"),
    player.level &&
      (state.match || player.character
        ? t("seat.bot", { level: t(`level.${player.level}`) })
        : t("lobby.bot")),
    inPlaceOf(player),
    player.child_help && t("seat.child"),
    player.away && t("seat.away"),
    player.covered && t("seat.covered"),
    player.wins > 0 && t("seat.wins", { count: player.wins }),
  ]);
}

/** @param {Table} table @param {SeatState} player */
export function removePlayer(table, { id, name, level }) {
  const remove = () => send(table, { type: "remove", player: id });
  return level
    ? remove()
    : confirmFirst(
        "lobby.remove",
        t(isOneDevice(table.state) ? "lobby.remove.sure.here" : "lobby.remove.sure", { name }),
        remove,
      );
}

/** @param {Table} table @param {SeatState} player */
function hostTools(table, player) {
  const { name, id, level, covered } = player;
  return (
    !level && [
      table.state.match &&
        !(covered || table.state.leisure) &&
        iconButton("robot", t("lobby.cover", { name }), () => send(table, { type: "cover", player: id })),
      id === table.state.host
        ? h("span.gap")
        : iconButton("close", t("lobby.remove.named", { name }), () => removePlayer(table, player)),
    ]
  );
}

/** @param {Table} table */
export function tablePace(table) {
  const choose = (/** @type {string} */ pace) => [
    remember({ pace }),
    send(table, { type: "set_options", pace }),
  ];
  return isHost(table.state) && paceField(table.state.pace, choose);
}

/** The host's switch for laying everyone's only card. At leisure that is always done. @param {Table} table */
export function onlyCardRule(table) {
  const { auto_play, leisure, tournament } = table.state;
  const set = (/** @type {boolean} */ on) =>
    send(table, { type: "set_options", auto_play: on ? "cards" : "passes" });
  return (
    isHost(table.state) &&
    !(leisure || tournament) &&
    toggle(t("lobby.only_card"), auto_play === "cards", set)
  );
}

/** The settings for forced moves, leaving out any that would have no effect at this table. @param {Table} table */
export function forcedMoves(table) {
  const { state } = table;
  if (isShared(state))
    return [state.auto_play === "none" && autoPlayFields(remember, false), onlyCardRule(table)];
  return autoPlayFields((changes) => [
    remember(changes),
    send(table, { type: "set_options", auto_play: autoPlay() }),
  ]);
}

/** @param {Table} table */
export function hostOptions(table) {
  const { state } = table;
  const seconds = (/** @type {number} */ count) =>
    count ? t("lobby.seconds", { count }) : t("lobby.no_timer");
  return (
    isHost(state) && [
      levelField(state.level, (level) => send(table, { type: "set_options", level })),
      toggle(t("field.hints"), state.hints, (hints) => send(table, { type: "set_options", hints })),
      tablePace(table),
      onlyCardRule(table),
      !state.leisure &&
        choice(
          t("field.timer"),
          [0, ...store.me.menu.turn_seconds],
          state.turn_seconds ?? 0,
          seconds,
          (turn_seconds) => send(table, { type: "set_options", turn_seconds }),
        ),
    ]
  );
}

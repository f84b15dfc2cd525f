// The list of seats, with what the host may do about each.

import { store } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice, toggle } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { levelField, paceField } from "../shared/player_fields.js";
import { remember } from "../shared/profile.js";
import { send } from "./commands.js";
import { isHost, isMine } from "./facts.js";
import { teamBadge } from "./seats.js";

/** @import {SeatState, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {Table} table */
export function roster(table) {
  const { state } = table;
  const rows = state.seats.map((player, seat) =>
    h(
      "li",
      { key: player ? `player ${player.id}` : `empty ${seat}`, ".empty": !player },
      h("span.portrait", {}, player ? avatar(player.avatar) : h("span.vacant"), teamBadge(state, seat)),
      h(
        "span.who",
        {},
        h("bdi", {}, player?.name ?? t("lobby.empty")),
        player && h("small", {}, tags(state, player)),
      ),
      isHost(state) && hostTools(table, player, seat),
    ),
  );
  return h("ol.roster", {}, rows);
}

/** @param {State} state @param {SeatState} player */
function tags(state, player) {
  return [
    isMine(state, player.id) && t("you"),
    player.id === state.host && t("seat.host"),
    player.level && t("seat.bot", { level: t(`level.${player.level}`) }),
    player.was && t("seat.was", { name: player.was }),
    player.away && t("seat.away"),
    player.covered && t("seat.covered"),
    player.wins > 0 && t("seat.wins", { count: player.wins }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Table} table @param {SeatState | null} player @param {number} seat */
function hostTools(table, player, seat) {
  const { state } = table;
  if (!player)
    return button(
      [icon("robot"), t("lobby.add_bot")],
      () => send(table, { type: "add_bot", seat }),
      "small.plain",
    );
  const { name, id, level } = player;
  const count = state.seats.length;
  const remove = () => send(table, { type: "remove", player: id });
  const askFirst = () => confirmFirst("lobby.remove", t("lobby.remove.sure", { name }), remove);
  return [
    !state.match &&
      iconButton("up", t("lobby.move_up", { name }), () =>
        send(table, { type: "swap", seats: [seat, (seat + count - 1) % count] }),
      ),
    !state.match &&
      iconButton("down", t("lobby.move_down", { name }), () =>
        send(table, { type: "swap", seats: [seat, (seat + 1) % count] }),
      ),
    state.match &&
      !level &&
      !player.covered &&
      iconButton("robot", t("lobby.cover", { name }), () => send(table, { type: "cover", player: id })),
    id !== state.host && !(level && state.match)
      ? iconButton("close", t("lobby.remove.named", { name }), level ? remove : askFirst)
      : h("span.gap"),
  ];
}

/** @param {Table} table */
export function tablePace(table) {
  const choose = (/** @type {string} */ pace) => [
    remember({ pace }),
    send(table, { type: "set_options", pace }),
  ];
  return isHost(table.state) && paceField(table.state.pace, choose);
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

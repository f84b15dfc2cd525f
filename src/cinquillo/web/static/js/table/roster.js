// The list of seats, with what the host may do about each.

import { avatar, icon } from "../art.js";
import { h } from "../dom.js";
import { choice, levelField, paceField, toggle } from "../fields.js";
import { button, confirmFirst, iconButton } from "../page.js";
import { me } from "../profile.js";
import { t } from "../words.js";
import { isHost, isMine } from "./facts.js";
import { teamBadge } from "./seats.js";

/** @import {Player, State} from "../types.js" */
/** @import {Table} from "./screen.js" */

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

/** @param {State} state @param {Player} player */
function tags(state, player) {
  return [
    isMine(state, player.id) && t("you"),
    player.id === state.host && t("seat.host"),
    player.level && t("seat.bot", { level: t(`level.${player.level}`) }),
    player.away && t("seat.away"),
    player.covered && t("seat.covered"),
    player.wins > 0 && t("seat.wins", { count: player.wins }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Table} table @param {Player | null} player @param {number} seat */
function hostTools({ state, send }, player, seat) {
  if (!player)
    return button([icon("robot"), t("lobby.add_bot")], () => send({ type: "add_bot", seat }), "small.plain");
  const { name, id, level } = player;
  const count = state.seats.length;
  const remove = () => send({ type: "remove", player: id });
  const askFirst = () => confirmFirst("lobby.remove", t("lobby.remove.sure", { name }), remove);
  return [
    !state.match &&
      iconButton("up", t("lobby.move_up", { name }), () =>
        send({ type: "swap", seats: [seat, (seat + count - 1) % count] }),
      ),
    !state.match &&
      iconButton("down", t("lobby.move_down", { name }), () =>
        send({ type: "swap", seats: [seat, (seat + 1) % count] }),
      ),
    state.match &&
      !level &&
      !player.covered &&
      iconButton("robot", t("lobby.cover", { name }), () => send({ type: "cover", player: id })),
    id !== state.host && !(level && state.match)
      ? iconButton("close", t("lobby.remove.named", { name }), level ? remove : askFirst)
      : h("span.gap"),
  ];
}

/** @param {Table} table */
export function hostOptions({ state, send }) {
  const seconds = (/** @type {number} */ count) =>
    count ? t("lobby.seconds", { count }) : t("lobby.no_timer");
  return (
    isHost(state) && [
      levelField(state.level, (level) => send({ type: "set_options", level })),
      toggle(t("field.hints"), state.hints, (hints) => send({ type: "set_options", hints })),
      paceField(state.pace, (pace) => send({ type: "set_options", pace })),
      choice(
        t("field.timer"),
        [0, ...me.menu.turn_seconds],
        state.turn_seconds ?? 0,
        seconds,
        (turn_seconds) => send({ type: "set_options", turn_seconds }),
      ),
    ]
  );
}

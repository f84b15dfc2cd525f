// The lobby's seats, round a small table. The host taps one to fill, move or empty it.

import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { loadCast } from "../shared/late.js";
import { complain } from "../shared/problems.js";
import { send } from "./commands.js";
import { isHost } from "./facts.js";
import { openSameDevice } from "./joining.js";
import { portrait, removePlayer, who } from "./roster.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Table} from "./state.js" */

/**
 * The compass position of each seat, clockwise from the nearest. The first entry is for two seats, the next
 * for three, and so on.
 */
const PLACES = [
  "s n",
  "s nw ne",
  "s w n e",
  "s w nw ne e",
  "s sw nw n ne se",
  "s sw w nw ne e se",
  "s sw w nw n ne e se",
];

/** @param {Table} table @param {Child} middle */
export function chairs(table, middle) {
  const { state } = table;
  const [nearest, ...rest] = PLACES[state.seats.length - 2]?.split(" ") ?? [];
  const places = [nearest, ...(state.rules.direction === "anticlockwise" ? rest.reverse() : rest)];
  const seats = state.seats.map((player, seat) => {
    const sitter = [portrait(state, seat), who(state, seat)];
    return h(
      "li",
      {
        key: player ? `player ${player.id}` : `empty ${seat}`,
        "data-place": places[seat],
        ".empty": !player,
      },
      isHost(state)
        ? h("button.chair", { type: "button", onclick: () => openSeat(table, seat) }, sitter)
        : h("div.chair", {}, sitter),
    );
  });
  return h(
    "section.small-table",
    { "aria-label": t("table.players"), ".crowded": seats.length > 4 },
    h("ol.chairs", {}, seats),
    middle,
  );
}

/** @param {Table} table @param {number} seat */
function openSeat(table, seat) {
  const id = table.state.seats[seat]?.id;
  openDialog("lobby.seat", (close) => {
    const { state } = table;
    const player = state.seats[seat];
    // If the seat has changed hands, show no actions: a tap meant for the previous player would hit the new
    // one.
    if (player?.id !== id || !isHost(state) || state.match) return h("p", {}, t("error.stale"));
    /** @param {Child} label @param {() => unknown} act */
    const item = (label, act) => button(label, () => [close(), act()], "item");
    const swaps = state.seats.map(
      (other, to) =>
        to !== seat &&
        item(
          [portrait(state, to), other ? who(state, to) : t("lobby.empty.numbered", { number: to + 1 })],
          () => send(table, { type: "swap", seats: [seat, to] }),
        ),
    );
    return [
      h("div.sitter", {}, portrait(state, seat), who(state, seat)),
      h(
        "div.menu",
        {},
        !player && [
          item([icon("plus"), t("lobby.same_device")], () => openSameDevice(table)),
          item([icon("robot"), t("lobby.add_bot")], () => send(table, { type: "add_bot", seat })),
          item([icon("people"), t("lobby.add_rival")], () =>
            loadCast().then(
              (cast) => cast.chooseForSeat(table, (rival) => send(table, { type: "add_bot", seat, rival })),
              complain,
            ),
          ),
        ],
        player &&
          id !== state.host &&
          item([icon("leave"), t("lobby.remove")], () => removePlayer(table, player)),
      ),
      player && [h("h3", {}, t("lobby.swap")), h("div.menu.swaps", {}, swaps)],
    ];
  });
}

// The end of a match among strangers: what it did to this player's rating, and playing again.

import { store, update } from "../../store.js";
import { replacePlace } from "../../ui/back.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { listOf, t, withSign } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { server } from "./queue.js";

/** @import {RoomState, State} from "../../protocol.js" */

/** @param {State} state a table whose match has ended */
export const needOutcome = ({ id }) => need("outcome", id, () => server.room());

/** @param {State} state */
function outcome({ id, you }) {
  /** @type {RoomState | undefined} */
  const room = store.answers.outcome?.value;
  const last = room?.last?.table === id ? room.last : null;
  if (!you.rated) return t("room.friendly");
  if (!(room && last)) return t("room.rated");
  const figures = { rating: room.rating, change: withSign(last.rating_change ?? 0) };
  return t(last.left ? "room.result.absent" : "room.result.rating", figures);
}

/** @param {State} state */
export function afterMatch(state) {
  const { id, rules, seats, you } = state;
  const eager = seats.flatMap((each, seat) =>
    each?.ready && !each.away && seat !== you.seat ? each.name : [],
  );
  function again() {
    update(store, { seatWanted: { game: rules.game, after: id } });
    replacePlace("#/room");
  }
  return [
    h(
      "p",
      { role: "status" },
      outcome(state),
      eager.length > 0 && [
        h("br"),
        h("strong", {}, t("room.result.eager", { names: listOf(eager), count: eager.length })),
      ],
    ),
    h("a.plain.button", { href: "#/room" }, t("room.result.leave")),
    button(t("action.play_again"), again, "primary"),
  ];
}

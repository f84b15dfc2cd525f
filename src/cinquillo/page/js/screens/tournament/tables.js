// Draws a tournament's tables: who sits at each, and how far its play has come.

import { button, captioned, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { send } from "./commands.js";
import { addressOf, entrant, onPads, person, stageInWords } from "./facts.js";

/** @import {TableProgress, TournamentState as State} from "../../protocol.js" */
/** @import {Visit} from "./commands.js" */

/** @param {number} count @param {number} done @param {boolean} going whether the step after those done has begun */
const pips = (count, done, going) =>
  h(
    "span.steps",
    { "aria-hidden": true },
    Array.from({ length: count }, (_, n) => h("i", { ".done": n < done, ".under-way": going && n === done })),
  );

/** @param {State} state */
export function progressLine(state) {
  const playing = state.stage === "playing";
  return h(
    "p.stage",
    {},
    h("strong", {}, stageInWords(state)),
    pips(state.plan.rounds, state.round - Number(playing), playing),
  );
}

/** @param {State} state @param {Visit} [visit] omitted on a big screen, which has no controls */
export function tableList(state, visit) {
  const resting = state.resting.map((id) => entrant(state, id)?.name ?? "");
  return h(
    "section.seatings",
    { key: "tables", "aria-label": t("tournament.tables") },
    h(
      "ol",
      {},
      state.tables.map((table) => tableCard(state, table, state.organiser ? visit : undefined)),
    ),
    resting.length > 0 && h("p", {}, t("tournament.resting", { names: listOf(resting) })),
  );
}

/** @param {State} state @param {TableProgress} table @param {Visit} [visit] given only for an organiser, who gets the table's menu */
function tableCard(state, table, visit) {
  const { number, status, hands_played, seats, missing } = table;
  const count = state.plan.hands;
  const title = t("tournament.table", { number });
  const menu = visit && (status === "playing" || (table.id && onPads(state)));
  const seat = (/** @type {number | null} */ id) => {
    const away = Boolean(visit) && id !== null && missing.includes(id);
    return h(
      "li",
      { ".away": away },
      person(entrant(state, id)),
      away && h("span", { role: "img", "aria-label": t("seat.away"), title: t("seat.away") }, icon("away")),
    );
  };
  return h(
    "li.paper",
    { key: number, ".is-over": status !== "playing" },
    h(
      "div.table-head",
      {},
      h("h2", {}, title),
      menu && iconButton("menu", title, () => openTableMenu(visit, state, table)),
    ),
    h("ol", {}, seats.map(seat)),
    h(
      "p",
      {},
      status === "playing"
        ? [
            t("goal.rounds", { number: Math.min(hands_played + 1, count), count }),
            pips(count, hands_played, true),
          ]
        : [t(`tournament.table.${status}`), status === "finished" && icon("check")],
    ),
  );
}

/** @param {Visit} visit @param {State} state @param {TableProgress} table */
function openTableMenu(visit, state, table) {
  const names = listOf(table.seats.flatMap((id) => entrant(state, id)?.name ?? []));
  openDialog("tournament.this_table", (close) => {
    const offer = (/** @type {"finish" | "leave_out"} */ type) =>
      button(
        captioned(t(`tournament.${type}`), t(`tournament.${type}.line`)),
        () => [close(), send(visit, { type, round: state.round, table: table.number })],
        "table-remedy.plain",
      );
    return [
      h("p", {}, h("strong", {}, t("tournament.table", { number: table.number })), ": ", names),
      onPads(state) && h("a.primary.button", { href: addressOf(state, table) }, t("tournament.to_pad")),
      table.status === "playing" && [!onPads(state) && offer("finish"), offer("leave_out")],
    ];
  });
}

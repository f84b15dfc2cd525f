// Draws a tournament's tables: who sits at each, and how far its play has come.

import { button, captioned, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { send } from "./commands.js";
import { addressOf, entrant, myTable, onPads, person, stageInWords } from "./facts.js";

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
      state.tables.map((table) => tableCard(state, state.round, table, visit)),
    ),
    resting.length > 0 && h("p", {}, t("tournament.resting", { names: listOf(resting) })),
  );
}

/**
 * The tables of the matches that are over, latest first. An organiser sees all, and a player their own.
 * @param {Visit} visit @param {State} state
 */
export function pastTables(visit, state) {
  const latest = state.tables.filter((table) => state.organiser || table === myTable(state));
  const rounds = state.stage === "playing" ? state.earlier : [...state.earlier, latest];
  /** @param {TableProgress[]} tables @param {number} index */
  const match = (tables, index) =>
    tables.length > 0 &&
    h(
      "details.seatings.past",
      { key: `match ${index}` },
      h("summary", {}, t("tournament.match", { number: index + 1 })),
      h(
        "ol",
        {},
        tables.map((table) => tableCard(state, index + 1, table, visit)),
      ),
    );
  return rounds.map(match).reverse();
}

/** @param {State} state @param {number} round @param {TableProgress} table @param {Visit} [visit] */
function tableCard(state, round, table, visit) {
  const { number, status, hands_played, seats, missing } = table;
  const count = state.plan.hands;
  const title = t("tournament.table", { number });
  const menu = visit && (remedies(state, round, table).length > 0 || (table.id && state.organiser));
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
      menu && iconButton("menu", title, () => openTableMenu(visit, state, round, table)),
    ),
    h("ol", {}, seats.map(seat)),
    h(
      "p",
      {},
      status !== "playing"
        ? [t(`tournament.table.${status}`), status === "finished" && icon("check")]
        : table.elsewhere
          ? t("tournament.table.elsewhere")
          : round === state.round && [
              t("goal.rounds", { number: Math.min(hands_played + 1, count), count }),
              pips(count, hands_played, true),
            ],
    ),
    visit && !menu && (status !== "playing" || round < state.round) && linkTo(state, table, "link"),
  );
}

/** @param {State} state @param {TableProgress} table @param {string} look */
const linkTo = (state, table, look) =>
  table.id &&
  h(
    `a.${look}.button`,
    { href: addressOf(state, table) },
    t(onPads(state) ? "tournament.to_pad" : "tournament.see_table"),
  );

/**
 * The commands that this device may send about a table.
 * @param {State} state @param {number} round @param {TableProgress} table
 * @returns {("finish" | "leave_out" | "put_back")[]}
 */
function remedies(state, round, table) {
  if (table.may_put_back) return ["put_back"];
  if (!state.organiser || table.status !== "playing" || round !== state.round) return [];
  return onPads(state) || table.elsewhere ? ["leave_out"] : ["finish", "leave_out"];
}

/** @param {Visit} visit @param {State} state @param {number} round @param {TableProgress} table */
function openTableMenu(visit, state, round, table) {
  const names = listOf(table.seats.flatMap((id) => entrant(state, id)?.name ?? []));
  openDialog("tournament.this_table", (close) => {
    const offer = (/** @type {"finish" | "leave_out" | "put_back"} */ type) =>
      button(
        captioned(t(`tournament.${type}`), t(`tournament.${type}.line`)),
        () => [close(), send(visit, { type, round, table: table.number })],
        "table-remedy.plain",
      );
    return [
      h("p", {}, h("strong", {}, t("tournament.table", { number: table.number })), ": ", names),
      linkTo(state, table, "primary"),
      remedies(state, round, table).map(offer),
    ];
  });
}

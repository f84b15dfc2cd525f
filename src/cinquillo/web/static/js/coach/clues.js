// What the passes tell: on the table's open places, and in full in a dialog.

import { avatar, icon, spread } from "../art.js";
import { h } from "../dom.js";
import { toggle } from "../fields.js";
import { openDialog, redraw } from "../page.js";
import { me, remember } from "../profile.js";
import { isCoached, nameAt, playerAt } from "../table/facts.js";
import { explain, t } from "../words.js";
import { askCoach, percent } from "./ask.js";

/** @import {State} from "../types.js" */
/** @typedef {{card: string, seat: number | null, chance: number}} Awaited */
/** @typedef {{rivals: {seat: number, holds: string[], lacks: string[]}[], awaited: Awaited[]}} Clues */

/** @type {{key: string, clues: Clues | null, error?: unknown}} */
let latest = { key: "", clues: null };

/** @param {State} state */
export const mayHaveClues = (state) =>
  isCoached(state) && state.you.seat !== null && state.match?.result === null;

/** Asks once for each position, and redraws when the answer comes. @param {State} state */
function cluesFor(state) {
  const key = `${state.id}/${state.step}/${state.you.seat}`;
  if (latest.key !== key) {
    const asked = { key, clues: null };
    latest = asked;
    askCoach("GET", `api/tables/${state.id}/clues`, undefined, () => latest === asked)
      .then(
        (clues) => Object.assign(asked, { clues }),
        (error) => Object.assign(asked, { error }),
      )
      .then(redraw);
  }
  return latest.clues;
}

/** @param {State} state @param {Awaited} awaited */
const holder = (state, { seat }) => (seat === null ? icon("cards") : avatar(playerAt(state, seat).avatar));

/** For an open place, while it is my turn. @param {State} state @param {string} card */
export function clueMark(state, card) {
  if (!me.settings.clues || !mayHaveClues(state) || state.you.legal_moves.length === 0) return null;
  const awaited = cluesFor(state)?.awaited.find((each) => each.card === card);
  return awaited && h("span.clue", {}, holder(state, awaited), `${Math.round(100 * awaited.chance)}%`);
}

/** @param {import("../table/screen.js").Table} table */
export function openClues(table) {
  openDialog("clues", () => {
    const { state } = table;
    const clues = mayHaveClues(state) && cluesFor(state);
    const waiting = mayHaveClues(state) && (latest.error ? explain(latest.error) : t("hint.thinking"));
    return [
      toggle(t("clues.show"), me.settings.clues, (clues) => remember({ clues })),
      clues ? details(state, clues) : h("p", {}, waiting),
    ];
  });
}

/** @param {State} state @param {Clues} clues */
function details(state, { rivals, awaited }) {
  const { family } = state.rules;
  /** @param {string} key @param {string[]} cards */
  const line = (key, cards) =>
    cards.length > 0 && h("div.clue-line", {}, h("small", {}, t(key)), spread(family, cards));
  const waits = awaited.map((each) => {
    const name = each.seat === null ? t("clues.stock") : nameAt(state, each.seat);
    const words = t("clues.probably", { name, chance: percent(each.chance) });
    return h("div.clue-line", {}, spread(family, [each.card]), holder(state, each), h("bdi", {}, words));
  });
  return [
    waits.length > 0 && h("div.clue-list", {}, h("h3", {}, t("clues.awaited")), waits),
    rivals.map(({ seat, holds, lacks }) =>
      h(
        "div.clue-list",
        {},
        h("h3", {}, avatar(playerAt(state, seat).avatar), h("bdi", {}, nameAt(state, seat))),
        line("clues.holds", holds),
        line("clues.lacks", lacks),
        holds.length + lacks.length === 0 && h("small", {}, t("clues.nothing")),
      ),
    ),
  ];
}

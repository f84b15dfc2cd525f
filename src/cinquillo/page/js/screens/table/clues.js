// Shows what can be deduced from the other players' passes: as marks on the board's open places, and in full
// in a dialog.

import { backend } from "../../backend/index.js";
import { spread } from "../../cards/faces.js";
import { nameAt } from "../../cards/names.js";
import { store } from "../../store.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { percent, t } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { askCoach } from "../shared/coach.js";
import { explain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";
import { isCoached, isCovered, playerAt } from "./facts.js";

/** @import {State, TableClues} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/**
 * Whether clues may be shown. Clues are worked out from the player's hand, so they are hidden whenever the
 * hand is.
 * @param {Table} table
 */
export function mayHaveClues(table) {
  const { state } = table;
  return isCoached(state) && state.you.seat !== null && state.match?.result === null && !isCovered(table);
}

/** @param {Table} table */
const marksPlaces = (table) =>
  store.me.settings.clues && mayHaveClues(table) && table.state.you.legal_moves.length > 0;

/** @param {Table} table */
export function needClues(table) {
  const { id, step, you } = table.state;
  if (marksPlaces(table) || (mayHaveClues(table) && store.dialogs.some(({ title }) => title === "clues")))
    need("clues", [step, you.seat], (wanted) => askCoach(() => backend.clues(id), wanted));
}

/** @param {State} state @param {TableClues["awaited"][number]} awaited */
const holder = (state, { seat }) => (seat === null ? icon("cards") : avatar(playerAt(state, seat).avatar));

/**
 * Draws who probably holds the card for an open place, and how probably. Shown only on the player's turn.
 * @param {Table} table @param {string} card
 */
export function clueMark(table, card) {
  /** @type {TableClues | undefined} */
  const clues = marksPlaces(table) ? store.answers.clues?.value : undefined;
  const awaited = clues?.awaited.find((each) => each.card === card);
  return awaited && h("span.clue", {}, holder(table.state, awaited), `${Math.round(100 * awaited.chance)}%`);
}

/** @param {Table} table */
export function openClues(table) {
  openDialog("clues", () => {
    const { value, error } = store.answers.clues ?? {};
    const waiting = error ? explain(error) : t("hint.thinking");
    return [
      toggle(t("clues.show"), store.me.settings.clues, (clues) => remember({ clues })),
      mayHaveClues(table) && (value ? details(table.state, value) : h("p", {}, waiting)),
    ];
  });
}

/** @param {State} state @param {TableClues} clues */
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

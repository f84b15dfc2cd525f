// What the coach says and points at during a round: a lesson or a hint.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { suitSign } from "../../cards/faces.js";
import { isCard, moveName, rankOf, suitOf } from "../../cards/names.js";
import { update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { capital, t } from "../../ui/words.js";
import { askCoach, figureOf, measureOf } from "../shared/coach.js";
import { coded, complain } from "../shared/problems.js";
import { isCoached, isCovered, isMyTurn } from "./facts.js";

/** @import {Hint, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {State} state @param {Hint} hint */
function words({ rules: { family } }, { move, reason, hopeless }) {
  const why = hopeless ? t("coach.hopeless") : coded(`reason.${reason.code}`, reason.params, family);
  return [`${capital(moveName(family, move))}.`, why];
}

/**
 * The options whose figures are shown. A hopeless position shows none, since all would be 0%.
 * @param {Hint} hint
 */
const shownOptions = ({ hopeless, options }) => (hopeless ? [] : options);

/** @param {State} state @param {Hint} hint */
function spoken(state, hint) {
  const figures = shownOptions(hint).map(
    (each) => `${moveName(state.rules.family, each.move)}, ${figureOf(each)}.`,
  );
  return [
    ...words(state, hint),
    figures.length > 0 ? `${t(`measure.${hint.measure}`)}:` : "",
    ...figures,
  ].join(" ");
}

/** @param {State} state @param {Hint} hint */
function figures({ rules: { family } }, hint) {
  /** @param {string} move */
  const short = (move) =>
    isCard(move) ? [rankOf(move), suitSign(family, suitOf(move))] : `${moveName(family, move)}:`;
  const cards = shownOptions(hint).map((each) => h("span", {}, h("i", {}, short(each.move)), figureOf(each)));
  return cards.length > 0 && h("small.odds", {}, h("span", {}, measureOf(hint.options)), cards);
}

/** @param {Table} table */
async function askHint(table) {
  /** @type {Table["hint"]} */
  const hint = { option: null };
  const wanted = () => isShown(table) && table.hint === hint;
  update(table, { hint });
  try {
    const option = await askCoach(() => backend.hint(table.id), wanted);
    if (!wanted() || option.step !== table.state.step) return;
    update(hint, { option });
    // Reset the dial to the lowest bid, which is the only bid that the coach ever suggests.
    update(table, { raise: 0 });
    if (!isCovered(table)) announce(spoken(table.state, option));
  } catch (error) {
    if (!wanted()) return;
    if (asProblem(error).code !== "not_your_turn") complain(error);
    update(table, { hint: null });
  }
}

/** @param {Table} table */
export function hintButton(table) {
  const { state, hint } = table;
  const press = () => (hint ? hint.option && update(table, { hint: null }) : askHint(table));
  const disabled = isCovered(table) || !isMyTurn(state) || state.you.legal_moves.length < 2;
  return isCoached(state) && iconButton("bulb", t("hint"), press, { disabled, "aria-pressed": !!hint });
}

/** @param {Table} table */
export function tip({ state, hint }) {
  if (state.you.lesson) return h("p.tip", { role: "alert" }, t(`lesson.${state.you.lesson.name}`));
  if (!hint) return null;
  const [move, reason] = hint.option ? words(state, hint.option) : [t("hint.thinking")];
  return h("p.tip", {}, h("strong", {}, move), " ", reason, " ", hint.option && figures(state, hint.option));
}

/**
 * The move that the lesson or the hint points at, if any.
 * @param {Table} table
 */
export const pointedAt = ({ state: { you }, hint }) => you.lesson?.move ?? hint?.option?.move;

export const pointer = () => h("span.pointer", {}, icon("finger"));

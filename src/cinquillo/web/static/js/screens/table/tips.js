// What the coach says and points at during a round: a lesson or a hint.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { moveName } from "../../cards/names.js";
import { update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { capital, percent, t } from "../../ui/words.js";
import { askCoach } from "../shared/coach.js";
import { coded, complain } from "../shared/problems.js";
import { isCoached, isCovered, isMyTurn } from "./facts.js";

/** @import {Option, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {State} state @param {Option} option */
function words({ rules: { family }, match }, { move, reason, chance }) {
  // Once someone is out, the round's winner is settled, and only places are left.
  const odds = chance === null || match?.finished.length ? "" : t("hint.chance", { chance: percent(chance) });
  return [`${capital(moveName(family, move))}.`, coded(`reason.${reason.code}`, reason.params, family), odds];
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
    if (!isCovered(table)) announce(words(table.state, option).join(" "));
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
  const [move, reason, odds] = hint.option ? words(state, hint.option) : [t("hint.thinking")];
  return h("p.tip", {}, h("strong", {}, move), " ", reason, " ", h("small", {}, odds));
}

/** The move to point at. @param {Table} table */
export const pointedAt = ({ state: { you }, hint }) => you.lesson?.move ?? hint?.option?.move;

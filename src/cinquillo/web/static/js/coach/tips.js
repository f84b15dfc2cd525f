// What the coach says and points at during a round: a lesson, a hint, or the way for a small child.

import { asProblem } from "../api.js";
import { icon } from "../art.js";
import { h } from "../dom.js";
import { announce, iconButton, redraw, toast } from "../page.js";
import { isCoached, isMyTurn } from "../table/facts.js";
import { capital, coded, explain, moveName, t } from "../words.js";
import { askCoach, percent } from "./ask.js";

/** @import {Option, Playing} from "../types.js" */

export const pointer = () => h("span.pointer", {}, icon("finger"));

/** @param {import("../table/screen.js").Table} table */
export function createTips(table) {
  /** `option` is null while it is on its way. @type {{step: number, option: Option | null} | null} */
  let hint = null;
  const current = () => (hint?.step === table.state.step ? hint : null);

  /** @param {Option} option */
  function words({ move, reason, chance }) {
    const { family } = table.state.rules;
    const odds = chance === null ? "" : t("hint.chance", { chance: percent(chance) });
    return [
      `${capital(moveName(family, move))}.`,
      coded(`reason.${reason.code}`, reason.params, family),
      odds,
    ];
  }

  async function ask() {
    const { id, step } = table.state;
    hint = { step, option: null };
    redraw();
    try {
      const option = await askCoach("GET", `api/tables/${id}/hint`, undefined, () => current() !== null);
      hint = { step: option.step, option };
      announce(words(option).join(" "));
    } catch (error) {
      if (current() && asProblem(error).code !== "not_your_turn") toast(explain(error));
      hint = null;
    }
    redraw();
  }

  /** On a phone the hint covers the rivals, so a second tap puts it away. */
  function dismiss() {
    hint = null;
    redraw();
  }

  return {
    /** @param {Playing} state */
    button(state) {
      return (
        isCoached(state) &&
        isMyTurn(state) &&
        state.you.legal_moves.length > 1 &&
        iconButton("bulb", t("hint"), current()?.option ? dismiss : ask)
      );
    },

    /** @param {Playing} state */
    bubble({ you }) {
      if (you.lesson) return h("p.tip", { role: "alert" }, t(`lesson.${you.lesson.name}`));
      const shown = current();
      if (!shown) return null;
      const [move, reason, odds] = shown.option ? words(shown.option) : [t("hint.thinking")];
      return h("p.tip", {}, h("strong", {}, move), " ", reason, " ", h("small", {}, odds));
    },

    /** The move to point at. @param {Playing} state */
    pointed(state) {
      if (state.kind === "child") return state.you.legal_moves[0];
      return state.you.lesson?.move ?? current()?.option?.move;
    },
  };
}

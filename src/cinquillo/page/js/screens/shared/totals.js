// Totals and results in words.

import { store } from "../../store.js";
import { signed, t } from "../../ui/words.js";

/** @import {RulesState, TryResult} from "../../protocol.js" */

/**
 * A total with its unit (points, wins or chips), such as "12 pts".
 * @param {RulesState} rules @param {number} total
 */
export function totalInWords({ scoring }, total) {
  const key = `unit.${scoring}` in store.texts ? `unit.${scoring}` : "unit.points";
  return t(key, { count: Math.abs(total), total: signed(total) });
}

/**
 * A try's result in words, such as "a win (12 pts)".
 * @param {RulesState} rules @param {TryResult} result
 */
export function resultInWords(rules, { won, left: count, score }) {
  const how = won ? t("challenge.win") : t(count ? "challenge.cards" : "challenge.out", { count });
  return score ? `${how} (${totalInWords(rules, score)})` : how;
}

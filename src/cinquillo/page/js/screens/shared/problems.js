// The service's codes, in words.

import { asProblem } from "../../backend/problem.js";
import { cardName, suitOf, theCard } from "../../cards/names.js";
import { store } from "../../store.js";
import { toast } from "../../ui/messages.js";
import { t } from "../../ui/words.js";

/** A text whose parameters may hold a card or another error. @param {string} key @param {Record<string, any>} params @param {string} family @returns {string} */
export function coded(key, params, family) {
  const { card, cause } = params;
  // An error in a record comes before its deck is known; a card that this one lacks stays as its code.
  const named = card && `of.${family}.${suitOf(card)}` in store.texts;
  return t(key, {
    ...params,
    ...(named && { card: theCard(family, card), name: cardName(family, card) }),
    ...(cause?.code && { cause: coded(`error.${cause.code}`, cause.params, family) }),
  });
}

/** @param {unknown} error @param {string} [family] */
export function explain(error, family = "") {
  const { code, params } = asProblem(error);
  return coded(`error.${code}`, params, family);
}

/** @param {unknown} error */
export function complain(error) {
  // What is stale has been overtaken by something newer, which is the whole answer.
  if (asProblem(error).code !== "stale") toast(explain(error));
}

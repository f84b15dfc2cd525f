// Turns the service's error and reason codes into sentences.

import { asProblem } from "../../backend/problem.js";
import { cardName, suitOf, theCard } from "../../cards/names.js";
import { store } from "../../store.js";
import { toast } from "../../ui/messages.js";
import { t } from "../../ui/words.js";

/**
 * Translates a text whose parameters may include a card code or a nested error, and puts those in words too.
 * @param {string} key @param {Record<string, any>} params @param {string} family @returns {string}
 */
export function coded(key, params, family) {
  const { card, cause } = params;
  // An error in a record can arrive before the record's deck is known. A card that is not in `family` is left
  // as its code.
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
  // A "stale" error means that something newer has superseded the request, so there is nothing to tell the
  // player.
  if (asProblem(error).code !== "stale") toast(explain(error));
}

/** What to say in place of something that has not come. @param {unknown} error */
export const errorOrLoading = (error) => (error ? explain(error) : t("late.loading"));

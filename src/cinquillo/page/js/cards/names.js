// Parses the codes of cards and moves, and names them in the reader's language.

import { store } from "../store.js";
import { t } from "../ui/words.js";

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** @param {string} move */
export const isCard = (move) => move !== "pass" && !move.startsWith("bid");

/** @param {string} move */
export const bidOf = (move) => move.slice(4);

/** @param {string} family @param {string} rank */
export const rankName = (family, rank) => store.texts[`rank.${family}.${rank}`] ?? rank;

/**
 * A card's name, such as "sota de copas".
 * @param {string} family @param {string} card
 */
export function cardName(family, card) {
  const rank = rankOf(card);
  const own = store.texts[`with_suit.${family}.${rank}`] ?? store.texts[`with_suit.${rank}`];
  return t("card.name", { rank: own ?? rankName(family, rank), suit: t(`of.${family}.${suitOf(card)}`) });
}

/**
 * A rank's name with its article, such as "la sota".
 * @param {string} family @param {string} rank
 */
export function theRank(family, rank, name = rankName(family, rank)) {
  const own = `the.${family}.${rank}`;
  return t(own in store.texts ? own : "the.number", { name });
}

/**
 * A card's name with its article, such as "la sota de copas".
 * @param {string} family @param {string} card
 */
export const theCard = (family, card) => theRank(family, rankOf(card), cardName(family, card));

/** @param {string} family @param {string} move */
export function moveName(family, move) {
  if (isCard(move)) return cardName(family, move);
  return move === "pass" ? t("action.pass") : t("action.bid", { amount: bidOf(move) });
}

/**
 * A sentence that says who made a move. With no `name`, the sentence addresses the reader as "you".
 * @param {string} family @param {string | null | undefined} name @param {string} move
 */
export function moveSentence(family, name, move) {
  const kind = isCard(move) ? "played" : move === "pass" ? "passed" : "bid";
  return t(`event.${kind}${name ? "" : ".you"}`, {
    name,
    card: isCard(move) && theCard(family, move),
    amount: bidOf(move),
  });
}

/** The name of the player in a seat. @param {{seats: ({name: string} | null)[]}} table @param {number} seat */
export const nameAt = ({ seats }, seat) => seats[seat]?.name || t("you");

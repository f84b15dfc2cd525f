// Texts in the reader's language. cinquillo/locales/catalogue.py reads the same files in the same way.

import { asProblem, request } from "./api.js";

/** @type {Record<string, string>} */
let texts = {};

/** @param {string} code */
export async function useLanguage(code) {
  texts = await request("GET", `locales/${code}.json`);
  document.documentElement.lang = code;
}

export const language = () => document.documentElement.lang;

/** With a `count` of 1, the key's `.one` form if it has one. @param {string} key @param {Record<string, unknown>} [params] */
export function t(key, params = {}) {
  const template = (params.count === 1 ? texts[`${key}.one`] : undefined) ?? texts[key];
  if (template === undefined) {
    console.error(`no text for ${key}`);
    return key;
  }
  const text = template.replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
  return template.startsWith("{card}") ? capital(text) : text;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** @param {string} move */
export const isCard = (move) => move !== "pass" && !move.startsWith("bid");

/** @param {string} move */
export const bidOf = (move) => move.slice(4);

/** @param {string} family @param {string} rank */
export const rankName = (family, rank) => texts[`rank.${family}.${rank}`] ?? rank;

/** "sota de copas". @param {string} family @param {string} card */
export function cardName(family, card) {
  return `${rankName(family, rankOf(card))} ${t(`of.${family}.${suitOf(card)}`)}`;
}

/** "la sota de copas". @param {string} family @param {string} card */
export function theCard(family, card) {
  const own = `the.${family}.${rankOf(card)}`;
  return t(own in texts ? own : "the.number", { name: cardName(family, card) });
}

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language()).format(items);

/** @param {number} ms */
export function when(ms) {
  return new Date(ms).toLocaleString(language(), {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {string} family @param {string} move */
export function moveName(family, move) {
  if (isCard(move)) return cardName(family, move);
  return move === "pass" ? t("action.pass") : t("action.bid", { amount: bidOf(move) });
}

/** What someone did; with no name, what the reader did. @param {string} family @param {string | null | undefined} name @param {string} move */
export function moveSentence(family, name, move) {
  const kind = isCard(move) ? "played" : move === "pass" ? "passed" : "bid";
  return t(`event.${kind}${name ? "" : ".you"}`, {
    name,
    card: isCard(move) && theCard(family, move),
    amount: bidOf(move),
  });
}

/** A text whose parameters may hold a card or another error. @param {string} key @param {Record<string, any>} params @param {string} family @returns {string} */
export function coded(key, params, family) {
  const { card, cause } = params;
  // An error in a record comes before its deck is known; a card that this one lacks stays as its code.
  const named = card && `of.${family}.${suitOf(card)}` in texts;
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

// Texts in the reader's language. cinquillo/locales/catalogue.py reads the same files in the same way.

import { store, update } from "../store.js";

let plurals = new Intl.PluralRules();
/** The list formats are kept, since making one is slow and every move describes four rows of cards. */
let lists = listFormats();

/** @param {string} [code] */
function listFormats(code) {
  const of = (/** @type {Intl.ListFormatType} */ type) => new Intl.ListFormat(code, { type });
  return { conjunction: of("conjunction"), disjunction: of("disjunction") };
}

/** @param {string} code @param {Record<string, string>} texts @param {boolean} [allTexts] */
export function useLanguage(code, texts, allTexts = true) {
  document.documentElement.lang = code;
  plurals = new Intl.PluralRules(code);
  lists = listFormats(code);
  update(store, { texts, allTexts });
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * Makes a name safe to put in a sentence: right-to-left text cannot reorder the words around it, and stacked
 * accents are limited to four.
 * @param {string} name
 */
function isolated(name) {
  const low = name.replace(/(\p{M}{4})\p{M}+/gu, "$1");
  return RIGHT_TO_LEFT.test(low) ? `\u2068${low}\u2069` : low;
}

export const language = () => document.documentElement.lang;

/**
 * The language code of a tag: "eu" for "eu-ES", "eu_ES" or "eus".
 * @param {string} tag
 */
export function languageOf(tag) {
  const [code] = /^[a-z]{2,3}(?![a-z])/i.exec(tag) ?? [];
  return code && new Intl.Locale(code).language;
}

// Chromium cannot format dates, numbers or lists in Galician or Basque, so those catalogues supply their own
// formats under `format.*`.

/** The locale to use for numbers, times and sorting. */
export const locale = () => store.texts["format.like"] ?? language();

/**
 * Translates a key and fills in its parameters. Prefers the key's plural form for `params.count` (`.one`,
 * `.few`…), and then its form for an app with no server (`.app`), where the catalogue has them.
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export function t(key, params = {}) {
  const form = typeof params.count === "number" ? plurals.select(params.count) : "other";
  const template =
    store.texts[`${key}.${form}`] ?? (store.server ? null : store.texts[`${key}.app`]) ?? store.texts[key];
  if (template === undefined) {
    console.error(`no text for ${key}`);
    return key;
  }
  const text = template.replace(/\{(\w+)\}/g, (_, name) => isolated(String(params[name])));
  return template.startsWith("{card}") ? capital(text) : text;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export function listOf(items, type = "conjunction") {
  const [all, word] = [items.map(isolated), store.texts[`format.${type}`]];
  if (!word) return lists[type].format(all);
  return [...all.slice(0, -2), all.slice(-2).join(` ${word} `)].join(", ");
}

/** Puts details on one line, leaving out those that are empty. @param {unknown[]} details */
export const joinDetails = (details) => details.filter(Boolean).join(" · ");

/** @satisfies {Record<string, Intl.DateTimeFormatOptions>} */
const DATES = {
  day: { day: "numeric", month: "long" },
  short_day: { day: "numeric", month: "short" },
  day_year: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long" },
  month_year: { month: "long", year: "numeric" },
  weekday: { weekday: "narrow" },
};

/** @typedef {keyof typeof DATES} DateForm */

/** @param {Date} date @param {DateForm} form */
export function dateIn(date, form) {
  if (!(`format.${form}` in store.texts)) return date.toLocaleDateString(language(), DATES[form]);
  const named = (/** @type {string} */ list, /** @type {number} */ at) => t(`format.${list}`).split(", ")[at];
  return t(`format.${form}`, {
    day: date.getDate(),
    month: named("months", date.getMonth()),
    short_month: named("short_months", date.getMonth()),
    weekday: named("weekdays", (date.getDay() + 6) % 7),
    year: date.getFullYear(),
  });
}

/** @param {number} ms @param {"numeric"} [year] */
export function when(ms, year) {
  const date = new Date(ms);
  const time = date.toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit" });
  return `${dateIn(date, year ? "day_year" : "short_day")}, ${time}`;
}

/** @param {number} value */
export const signed = (value) => String(value).replace("-", "−");

/** @param {number} amount */
export const withSign = (amount) => (amount > 0 ? `+${amount}` : signed(amount));

/** @param {number} chance */
export const percent = (chance) =>
  "format.percent" in store.texts
    ? t("format.percent", { number: Math.round(100 * chance) })
    : chance.toLocaleString(language(), { style: "percent" });

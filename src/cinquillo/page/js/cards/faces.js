// Pictures of cards.

import { h } from "../ui/dom.js";
import { imageOf } from "../ui/pictures.js";
import { listOf } from "../ui/words.js";
import { cardName, rankOf, suitOf } from "./names.js";

export const CARD_RATIO = 190 / 122;
const PREPARE_MS = 40;

/** @type {Record<string, string>} */
const PREFIXES = { spanish: "es", french: "fr", numbers: "es" };

/**
 * The code of a card's picture. The counting deck uses the Spanish pictures, except that its 10 shows ten
 * pips and not the sota.
 * @param {string} family @param {string} card
 */
const pictureCode = (family, card) => (family === "numbers" ? card.replace("10", "ten-") : card);

/** @param {string} kind @param {string} id */
const image = (kind, id) => h(`img.${kind}`, { "data-face": id, src: imageOf(id), alt: "" });

/** @param {string} family @param {string} suit */
const signId = (family, suit) => `${PREFIXES[family]}-suit-${suit}`;

/** @param {string} family @param {string} card */
const faceId = (family, card) => `${PREFIXES[family]}-${pictureCode(family, card)}`;

/** @param {string} family @param {string} card */
export const cardFace = (family, card) => image("face", faceId(family, card));

/**
 * Loads a deck's images ahead of time, one by one, so that none has to be decoded in the middle of an
 * animation.
 * @param {{family: string, suits: string, ranks: string[]}} deck
 */
export function prepareFaces({ family, suits, ranks }) {
  const ids = [
    ...[...suits].map((suit) => signId(family, suit)),
    ...[...suits].flatMap((suit) => ranks.map((rank) => faceId(family, rank + suit))),
  ];
  const timer = setInterval(() => {
    const id = ids.shift();
    if (id) imageOf(id);
    else clearInterval(timer);
  }, PREPARE_MS);
}

/** @param {string} family @param {string} suit */
export const suitSign = (family, suit) => image("sign", signId(family, suit));

/** @param {string} family @param {string[]} cards card codes, with "back" for a card that is face down */
export function fan(family, cards) {
  return h(
    "span.fan",
    {},
    cards.map((card, index) =>
      h(
        "span",
        { style: `--at: ${index - (cards.length - 1) / 2}` },
        card === "back" ? h("span.card-back") : cardFace(family, card),
      ),
    ),
  );
}

/**
 * Draws cards side by side, and raises those in `marked`.
 * @param {string} family @param {string[]} cards @param {string[]} [marked]
 */
export function spread(family, cards, marked = []) {
  const label = listOf(cards.map((card) => cardName(family, card)));
  return h(
    "span.spread",
    cards.length > 0 ? { role: "img", "aria-label": label } : {},
    cards.map((card) => h("span", { key: card, ".marked": marked.includes(card) }, cardFace(family, card))),
  );
}

/** @param {string} family @param {string} card @param {boolean} large whether to add the rank and suit in large print */
export function printedCard(family, card, large) {
  return [
    cardFace(family, card),
    large && h("span.large-print", { "aria-hidden": true }, rankOf(card), suitSign(family, suitOf(card))),
  ];
}

/**
 * Draws a fan of face-down cards.
 * @param {number} count
 */
export function backs(count) {
  const step = Math.min(13, 76 / count);
  return h(
    "span.backs",
    {},
    Array.from({ length: count }, (_, index) =>
      h("span.card-back", {
        style: `transform: rotate(${((index - (count - 1) / 2) * step).toFixed(1)}deg)`,
      }),
    ),
  );
}

/**
 * Draws falling confetti made of the deck's suit signs.
 * @param {{family: string, suits: string}} rules @param {number} count
 */
export function confetti(rules, count) {
  const pieces = Array.from({ length: count }, (_, n) =>
    h(
      "span",
      { style: `left: ${(n * 97) / count}%; --lag: ${(n * 7) % 11}` },
      suitSign(rules.family, rules.suits[n % 3 ? n % 4 : 0] ?? ""),
    ),
  );
  return h("div.confetti", {}, pieces);
}

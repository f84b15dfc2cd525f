// Pictures of cards.

import { store } from "../store.js";
import { h } from "../ui/dom.js";
import { imageOf } from "../ui/pictures.js";
import { listOf } from "../ui/words.js";
import { cardName } from "./names.js";

export const CARD_RATIO = 190 / 122;
const PREPARE_MS = 40;

/** Runs `work` after a pause, in a frame with time to spare if the browser can tell. @param {() => void} work */
const whenIdle = (work) => setTimeout(() => (globalThis.requestIdleCallback ?? setTimeout)(work), PREPARE_MS);

/** @type {Record<string, string>} */
const PREFIXES = { spanish: "es", french: "fr", numbers: "es" };

/**
 * The code of a card's picture. The counting deck uses the Spanish pictures, except that its 10 shows ten
 * pips and not the sota.
 * @param {string} family @param {string} card
 */
const pictureCode = (family, card) => (family === "numbers" ? card.replace("10", "ten-") : card);

/**
 * Redraws a card in large print. The rank and suit nearly double, and the picture shrinks to make way for them.
 * The order of a card's parts is set in scripts/art/card.py.
 * @param {Element} card
 */
function largePrint(card) {
  const [, ...picture] = card.firstElementChild?.children ?? [];
  const [rank, suit, upsideDown] = picture.splice(-3);
  /** @param {Element | undefined} part @param {string} how */
  const move = (part, how) =>
    part?.setAttribute("transform", `${how} ${part.getAttribute("transform") ?? ""}`);
  upsideDown?.remove();
  move(rank, "translate(-8 -9) scale(1.8)");
  move(suit, "translate(-4 -11) scale(1.8)");
  for (const part of picture) move(part, "translate(33 54) scale(.7)");
}

/** @param {string} kind @param {string} id @param {boolean} [large] */
const image = (kind, id, large) =>
  h(`img.${kind}`, {
    "data-face": id,
    ".large-print": large,
    src: imageOf(id, large ? largePrint : undefined),
    alt: "",
  });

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
  const cards = [...suits].flatMap((suit) => ranks.map((rank) => rank + suit));
  for (const suit of suits) suitSign(family, suit);
  function prepareNext() {
    printedCard(family, cards.shift() ?? "");
    if (cards.length > 0) whenIdle(prepareNext);
  }
  whenIdle(prepareNext);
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
 * @param {string} family @param {string[]} cards @param {string[]} [marked] @param {boolean} [small]
 */
export function spread(family, cards, marked = [], small = false) {
  const label = listOf(cards.map((card) => cardName(family, card)));
  return h(
    "span.spread",
    cards.length > 0 ? { role: "img", "aria-label": label } : {},
    cards.map((card) =>
      h("span", { key: card, ".marked": marked.includes(card) }, printedCard(family, card, small)),
    ),
  );
}

/**
 * Draws a card that is there to be read, and so follows the setting for large print.
 * @param {string} family @param {string} card @param {boolean} [small] whether it is so small that it needs large print anyway
 */
export const printedCard = (family, card, small) =>
  image("face", faceId(family, card), small || store.me.settings.large_cards);

/**
 * Draws a fan of face-down cards. Each keeps its angle as the fan shrinks, so a move restyles none of them.
 * @param {number} count @param {number} [degrees] between one card and the next
 */
export function backs(count, degrees = 7) {
  const places = Array.from({ length: count }, (_, index) => index - Math.floor((count - 1) / 2));
  return h(
    "span.backs",
    {},
    places.map((key) => h("span.card-back", { key, style: `transform: rotate(${key * degrees}deg)` })),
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

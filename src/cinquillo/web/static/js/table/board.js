// The four rows.

import { avatar, CARD_RATIO, cardFace, suitSign } from "../art.js";
import { h } from "../dom.js";
import { cardName, listOf, rankName, rankOf, suitOf, t } from "../words.js";
import { isMyTurn, nameAt, playerAt } from "./facts.js";

/** @import {Playing} from "../types.js" */

// The share of a covered card that must show for its number to be read.
const LEAST_SHOWN = 0.46;

/** A card with a large-print corner, which only the large-cards setting shows. @param {string} family @param {string} card */
export function printedCard(family, card) {
  return [
    cardFace(family, card),
    h("span.large-print", { "aria-hidden": true }, rankOf(card), suitSign(family, suitOf(card))),
  ];
}

/**
 * @param {Playing} state
 * @param {import("./felt.js").Size} size
 * @param {import("./felt.js").Tap | null} tap null while no hand of mine is on show
 * @param {(card: string) => import("../dom.js").Child} [mark] what the coach adds to an open place
 */
export function board(state, size, tap, mark) {
  const { rules, match, you } = state;
  const gaps = rules.ranks.length - 1;
  const gap = Math.max(4, Math.round(size.height / 60));
  const width = Math.max(
    0,
    Math.floor(Math.min((size.height - 3 * gap) / 4 / CARD_RATIO, size.width / (1 + LEAST_SHOWN * gaps))),
  );
  const step = Math.min(width + gap, (size.width - width) / gaps);
  const last = match.history
    .map(([, move]) => move)
    .filter((move) => match.table.includes(move))
    .pop();

  /** @param {string} card @param {number} column */
  function place(card, column) {
    const props = { key: card, "data-card": card, style: `--column: ${column}` };
    const holder = match.dead.findIndex((cards) => cards.includes(card));
    if (match.table.includes(card))
      return h("div.laid.card", { ...props, ".last": card === last }, printedCard(rules.family, card));
    if (holder >= 0)
      return h("div.dead.card", props, cardFace(rules.family, card), avatar(playerAt(state, holder).avatar));
    if (!match.open_places.includes(card)) return null;
    const mine = tap !== null && isMyTurn(state) && you.legal_moves.includes(card);
    const buyer = match.sales.find((sale) => sale.card === card);
    return h(
      "div.place",
      {
        ...props,
        ".mine": mine,
        // Children tap where the card should go.
        onclick: mine ? (event) => tap(card, event) : null,
        ".narrow": [...match.table, ...match.open_places].some(
          (other) => other !== card && suitOf(other) === suitOf(card),
        ),
        ".above": rules.ranks.slice(0, column).some((rank) => match.table.includes(`${rank}${suitOf(card)}`)),
      },
      h("span", {}, rankOf(card)),
      suitSign(rules.family, suitOf(card)),
      buyer && avatar(playerAt(state, buyer.seat).avatar),
      mark?.(card),
    );
  }

  const rows = [...rules.suits].map((suit) =>
    h(
      "div.row",
      { key: suit, role: "img", "aria-label": describeRow(state, suit) },
      !match.table.some((card) => suitOf(card) === suit) &&
        match.anchor &&
        h("span.row-sign", {}, suitSign(rules.family, suit)),
      rules.ranks.map((rank, column) => place(`${rank}${suit}`, column)),
    ),
  );
  const style = `--w: ${width}px; --step: ${step}px; --gap: ${gap}px; width: ${width + gaps * step}px`;
  return h("section.board", { style, "aria-label": t("table.rows") }, rows);
}

/** @param {Playing} state @param {string} suit */
function describeRow(state, suit) {
  const { family } = state.rules;
  /** @param {string[]} cards */
  const ofSuit = (cards) => cards.filter((card) => suitOf(card) === suit);
  /** @param {string[]} cards */
  const ranks = (cards) => listOf(ofSuit(cards).map((card) => rankName(family, rankOf(card))));
  const { table, open_places, dead, sales } = state.match;
  return [
    `${t(`suit.${family}.${suit}`)}: ${ranks(table) || t("row.empty")}.`,
    ranks(open_places) && t("row.open", { ranks: ranks(open_places) }),
    ...dead.map(
      (cards, seat) => ranks(cards) && t("row.dead", { name: nameAt(state, seat), ranks: ranks(cards) }),
    ),
    ...sales
      .filter(({ card }) => ofSuit(open_places).includes(card))
      .map(({ card, seat }) => `${nameAt(state, seat)}: ${cardName(family, card)}.`),
  ]
    .filter(Boolean)
    .join(" ");
}

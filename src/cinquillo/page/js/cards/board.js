// Draws the board: one row of cards for each suit.

import { h } from "../ui/dom.js";
import { avatar, icon } from "../ui/pictures.js";
import { listOf, t } from "../ui/words.js";
import { CARD_RATIO, printedCard, suitSign } from "./faces.js";
import { cardName, nameAt, rankName, rankOf, suitOf } from "./names.js";

/** @import {MatchState, RulesState} from "../protocol.js" */
/** @import {Child, Size} from "../ui/dom.js" */

// The share of a covered card that must show for its number to be read.
const LEAST_SHOWN = 0.5;
// Cards narrower than this get large print, whatever the setting.
const LEGIBLE_PX = 40;

/** @typedef {{rules: RulesState, match: MatchState, seats: ({name: string, avatar: string} | null)[], marks?: Record<string, Child>}} Position `marks` are drawn in the places of cards not yet laid, by card */

/**
 * @param {Position} position
 * @param {Size} size
 * @param {{playable: string[], dragged: string | null, tap: (card: string) => unknown, mark: (card: string) => Child}} [mine] given while the player's hand is shown; `mark` draws the coach's mark on an open place
 */
export function board(position, size, mine) {
  const { rules, match, seats } = position;
  const face = (/** @type {number} */ seat) => avatar(seats[seat]?.avatar ?? "");
  const gaps = rules.ranks.length - 1;
  const gap = Math.max(4, Math.round(size.height / 56));
  const width = Math.max(
    0,
    Math.floor(Math.min((size.height - 3 * gap) / 4 / CARD_RATIO, size.width / (1 + LEAST_SHOWN * gaps))),
  );
  const step = Math.min(width + gap, (size.width - width) / gaps);
  const small = width < LEGIBLE_PX;
  const last = match.history
    .map(([, move]) => move)
    .filter((move) => match.table.includes(move))
    .pop();

  /** @param {string} card @param {number} column */
  function place(card, column) {
    const props = { key: card, "data-card": card, style: `left: ${(column * step).toFixed(1)}px` };
    const holder = match.dead.findIndex((cards) => cards.includes(card));
    if (match.table.includes(card))
      return h("div.laid.card", { ...props, ".last": card === last }, printedCard(rules.family, card, small));
    if (holder >= 0) return h("div.dead.card", props, printedCard(rules.family, card, small), face(holder));
    const mark = position.marks?.[card];
    if (mark) return h("div.foreseen.card", { ...props, key: `mark ${card}` }, mark);
    if (!match.open_places.includes(card)) return null;
    const playable = mine?.playable.includes(card);
    const buyer = match.sales.find((sale) => sale.card === card);
    return h(
      "div.place",
      {
        ...props,
        key: `place ${card}`,
        ".mine": playable,
        ".target": card === mine?.dragged,
        // An open place can be tapped too, because children tap where the card should go.
        onclick: playable ? () => mine?.tap(card) : null,
        ".narrow": [...match.table, ...match.open_places].some(
          (other) => other !== card && suitOf(other) === suitOf(card),
        ),
        ".above": rules.ranks.slice(0, column).some((rank) => match.table.includes(`${rank}${suitOf(card)}`)),
      },
      h("span", {}, rankOf(card)),
      suitSign(rules.family, suitOf(card)),
      buyer && face(buyer.seat),
      mine?.mark(card),
    );
  }

  const rows = [...rules.suits].map((suit) =>
    h(
      "div.row",
      {
        key: suit,
        role: "img",
        "aria-label": describeRow(position, suit),
        ".finished": isFinished(position, suit),
      },
      rules.ranks.map((rank, column) => place(`${rank}${suit}`, column)),
      isFinished(position, suit) && h("span.seal", {}, icon("check")),
    ),
  );
  const style = `--w: ${width}px; --step: ${step}px; --gap: ${gap}px; width: ${width + gaps * step}px`;
  return h("section.board", { style, "aria-label": t("table.rows") }, rows);
}

/**
 * Whether both end cards of a suit's row have been laid.
 * @param {Pick<Position, "rules" | "match">} position @param {string} suit
 */
export const isFinished = ({ rules: { ranks }, match }, suit) =>
  [ranks[0], ranks.at(-1)].every((rank) => match.table.includes(`${rank}${suit}`));

/** @param {Position} position @param {string} suit */
function describeRow(position, suit) {
  const { rules, match } = position;
  const { family } = rules;
  /** @param {string[]} cards */
  const ofSuit = (cards) => cards.filter((card) => suitOf(card) === suit);
  /** @param {string[]} cards */
  const ranks = (cards) => listOf(ofSuit(cards).map((card) => rankName(family, rankOf(card))));
  const { table, open_places, dead, sales } = match;
  return [
    `${t(`suit.${family}.${suit}`)}: ${ranks(table) || t("row.empty")}.`,
    isFinished(position, suit) && t("row.finished"),
    ranks(open_places) && t("row.open", { ranks: ranks(open_places) }),
    ...dead.map(
      (cards, seat) => ranks(cards) && t("row.dead", { name: nameAt(position, seat), ranks: ranks(cards) }),
    ),
    ...sales
      .filter(({ card }) => ofSuit(open_places).includes(card))
      .map(({ card, seat }) => `${nameAt(position, seat)}: ${cardName(family, card)}.`),
  ]
    .filter(Boolean)
    .join(" ");
}

// The auction of an anchor, shown where the rows will be.

import { cardFace } from "../../cards/faces.js";
import { bidOf, theCard } from "../../cards/names.js";
import { update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { isCovered, isMyTurn, nameAt, playerAt } from "./facts.js";
import { tapMove } from "./playing.js";

/** @import {Playing, Table} from "./state.js" */

/** @param {Table} table @param {Playing} state */
export function auctionPanel(table, state) {
  const { raise } = table;
  const { auction, sales } = state.match;
  const { family } = state.rules;
  if (!auction) return null;
  const bids =
    !isCovered(table) && isMyTurn(state) ? state.you.legal_moves.filter((move) => move !== "pass") : [];
  const bid = bids[raise];
  const standing =
    auction.top_bidder === null
      ? t("auction.no_bid")
      : t("auction.standing", { name: nameAt(state, auction.top_bidder), amount: auction.bid });

  /** @param {string} picture @param {string} key @param {number} to */
  const dial = (picture, key, to) =>
    iconButton(picture, t(key), () => bids[to] && update(table, { raise: to }), { disabled: !bid });
  const sold = sales.map(({ card, seat, price }) =>
    h(
      "span.sale",
      {
        role: "img",
        "aria-label": t("auction.sold", { name: nameAt(state, seat), card: theCard(family, card), price }),
      },
      cardFace(family, card),
      avatar(playerAt(state, seat).avatar),
      `+${price}`,
    ),
  );
  return h(
    "section.auction",
    { "aria-labelledby": "auction-title" },
    h("div.lot", { key: auction.card }, cardFace(family, auction.card)),
    h(
      "div.bidding",
      {},
      h("h2", { id: "auction-title" }, t("auction.title", { card: theCard(family, auction.card) })),
      h("p.standing", {}, standing),
      h("p.cost", {}, t("auction.cost")),
    ),
    h(
      "div.dial",
      {},
      dial("minus", "auction.lower", raise - 1),
      h(
        "button.primary.button",
        { type: "button", ".bid": !!bid, disabled: !bid, onclick: () => bid && tapMove(table, bid) },
        t("action.bid", { amount: bid ? bidOf(bid) : "…" }),
      ),
      dial("plus", "auction.higher", raise + 1),
    ),
    h("div.sales", {}, sold.length > 0 && h("small", {}, t("auction.sales")), sold),
  );
}

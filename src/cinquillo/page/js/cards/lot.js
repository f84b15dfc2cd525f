// Draws the state of an auction, in the area where the board will be.

import { h } from "../ui/dom.js";
import { avatar } from "../ui/pictures.js";
import { t } from "../ui/words.js";
import { printedCard } from "./faces.js";
import { nameAt, theCard } from "./names.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Position} from "./board.js" */

/**
 * Draws the card being auctioned, the top bid and the sales so far. Returns null once the auctions are over.
 * @param {Position} position @param {Child} [dial] the controls for making a bid
 */
export function lotPanel({ rules: { family }, match: { auction, sales }, seats }, dial) {
  if (!auction) return null;
  const standing =
    auction.top_bidder === null
      ? t("auction.no_bid")
      : t("auction.standing", { name: nameAt({ seats }, auction.top_bidder), amount: auction.bid });
  const sold = sales.map(({ card, seat, price }) => {
    const name = seats[seat]?.name;
    const label = t(name ? "auction.sold" : "auction.sold.you", { name, card: theCard(family, card), price });
    return h(
      "span.sale",
      { role: "img", "aria-label": label },
      printedCard(family, card, true),
      avatar(seats[seat]?.avatar ?? ""),
      `+${price}`,
    );
  });
  return h(
    "section.auction",
    { "aria-labelledby": "auction-title" },
    h("div.lot", { key: auction.card }, printedCard(family, auction.card)),
    h(
      "div.bidding",
      {},
      h("h2", { id: "auction-title" }, t("auction.title", { card: theCard(family, auction.card) })),
      h("p.standing", {}, standing),
      h("p.cost", {}, t("auction.cost")),
    ),
    dial,
    h("div.sales", {}, sold.length > 0 && h("small", {}, t("auction.sales")), sold),
  );
}

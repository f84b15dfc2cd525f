// The auction of an anchor, shown where the rows will be.

import { cardFace } from "../../cards/faces.js";
import { bidOf, theCard } from "../../cards/names.js";
import { update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { isCovered, isMyTurn, nameAt, playerAt } from "./facts.js";
import { tapMove } from "./playing.js";

/** @import {Playing, Table} from "./state.js" */

/** @param {Table} table @param {Playing} state */
export function auctionPanel(table, state) {
  const { raise } = table;
  const setRaise = (/** @type {number} */ raise) => update(table, { raise });
  const { auction, sales, eliminated } = state.match;
  const { family } = state.rules;
  if (!auction) return null;
  const bids =
    !isCovered(table) && isMyTurn(state) ? state.you.legal_moves.filter((move) => move !== "pass") : [];
  const bid = bids[raise];
  const standing =
    auction.top_bidder === null
      ? t("auction.no_bid")
      : t("auction.standing", { name: nameAt(state, auction.top_bidder), amount: auction.bid });

  const bidders = state.seats.map((_, seat) => {
    const stillIn = auction.bidders.includes(seat);
    const label = t(stillIn ? "auction.in" : "auction.out", { name: nameAt(state, seat) });
    return (
      !eliminated.includes(seat) &&
      h(
        "span",
        { role: "img", "aria-label": label, title: label, ".gone": !stillIn },
        avatar(playerAt(state, seat).avatar),
        !stillIn && icon("close"),
      )
    );
  });
  const sold = sales.map(({ card, seat, price }) =>
    h(
      "span.sale",
      {
        role: "img",
        "aria-label": t("auction.sold", { name: nameAt(state, seat), card: theCard(family, card), price }),
      },
      cardFace(family, card),
      avatar(playerAt(state, seat).avatar),
      price,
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
      h("div.bidders", {}, bidders),
    ),
    h(
      "div.dial",
      {},
      bid
        ? [
            iconButton("minus", t("auction.lower"), () => setRaise(Math.max(0, raise - 1))),
            button(t("action.bid", { amount: bidOf(bid) }), () => tapMove(table, bid), "bid.primary"),
            iconButton("plus", t("auction.higher"), () => setRaise(Math.min(bids.length - 1, raise + 1))),
          ]
        : h("p", {}, t("auction.cost")),
    ),
    h("div.sales", {}, sold),
  );
}

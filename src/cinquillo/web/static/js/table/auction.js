// The auction of an anchor, shown where the rows will be.

import { avatar, cardFace, icon } from "../art.js";
import { h } from "../dom.js";
import { button, iconButton } from "../page.js";
import { bidOf, t, theCard } from "../words.js";
import { isMyTurn, nameAt, playerAt } from "./facts.js";

/**
 * @param {import("../types.js").Playing} state
 * @param {boolean} mayBid
 * @param {number} raise which of the legal bids is dialled
 * @param {(raise: number) => void} setRaise
 * @param {import("./felt.js").Tap} tap
 */
export function auctionPanel(state, mayBid, raise, setRaise, tap) {
  const { auction, sales, eliminated } = state.match;
  const { family } = state.rules;
  if (!auction) return null;
  const bids = mayBid && isMyTurn(state) ? state.you.legal_moves.filter((move) => move !== "pass") : [];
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
            button(t("action.bid", { amount: bidOf(bid) }), (event) => tap(bid, event), "bid.primary"),
            iconButton("plus", t("auction.higher"), () => setRaise(Math.min(bids.length - 1, raise + 1))),
          ]
        : h("p", {}, t("auction.cost")),
    ),
    h("div.sales", {}, sold),
  );
}

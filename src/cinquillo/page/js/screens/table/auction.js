// The controls for bidding on an anchor (a card that opens a suit) in a game with an auction.

import { lotPanel } from "../../cards/lot.js";
import { bidOf } from "../../cards/names.js";
import { update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { isCovered, isMyTurn } from "./facts.js";
import { tapMove } from "./playing.js";
import { pointedAt, pointer } from "./tips.js";

/** @import {Playing, Table} from "./state.js" */

/** @param {Table} table @param {Playing} state */
export function auctionPanel(table, state) {
  const { raise } = table;
  const bids =
    !isCovered(table) && isMyTurn(state) ? state.you.legal_moves.filter((move) => move !== "pass") : [];
  const bid = bids[raise];
  /** @param {string} picture @param {string} key @param {number} to */
  const turn = (picture, key, to) =>
    iconButton(picture, t(key), () => bids[to] && update(table, { raise: to }), { disabled: !bid });
  const dial = h(
    "div.dial",
    {},
    turn("minus", "auction.lower", raise - 1),
    h(
      "button.primary.button",
      { type: "button", ".bid": !!bid, disabled: !bid, onclick: () => bid && tapMove(table, bid) },
      t("action.bid", { amount: bid ? bidOf(bid) : "…" }),
      bid && bid === pointedAt(table) && pointer(),
    ),
    turn("plus", "auction.higher", raise + 1),
  );
  return lotPanel(state, dial);
}

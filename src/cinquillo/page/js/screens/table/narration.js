// Reports the latest moves with sounds, and with announcements for screen readers.

import { isFinished } from "../../cards/board.js";
import { isCard, moveSentence, theCard } from "../../cards/names.js";
import { announce, toast } from "../../ui/messages.js";
import { sound } from "../../ui/sounds.js";
import { t } from "../../ui/words.js";
import { isMyTurn, nameAt, soleSeat } from "./facts.js";
import { whyForced } from "./forced.js";
import { flightMs, newMoves } from "./motion.js";
import { verdict } from "./result.js";

/** @import {Playing} from "./state.js" */

/** @param {Playing | null} before the previous state, or null at the start of a round @param {Playing} state */
export function narrate(before, state) {
  const { match, you } = state;
  const reason = whyForced(state);
  if (before) narrateMoves(before, state);
  else announce(t("round", { number: match.round_number }));
  if (match.result) {
    announce(verdict(state));
    const cheer = state.traits.for_children || match.result.winners.some((seat) => you.seats.includes(seat));
    if (before) sound(cheer ? "win" : "round");
  } else if (reason) announce(reason);
  else if (isMyTurn(state)) {
    announce(
      soleSeat(state) === null ? t("turn.of", { name: nameAt(state, match.turn ?? 0) }) : t("turn.yours"),
    );
  }
}

/** @param {Playing} before @param {Playing} state */
function narrateMoves(before, state) {
  const { match, you } = state;
  const the = (/** @type {string} */ card) => theCard(state.rules.family, card);
  const moves = newMoves(before, state);
  if (match.history.length < before.match.history.length) announce(t("event.taken_back"));
  for (const [seat, move] of moves) {
    announce(moveSentence(state.rules.family, seat === soleSeat(state) ? null : nameAt(state, seat), move));
  }
  const last = moves[moves.length - 1];
  const landing = flightMs(state) * 0.0007;
  if (last) isCard(last[1]) ? sound("card", landing) : sound("pass");
  if (match.pot > before.match.pot) sound("chips", landing);
  for (const suit of state.rules.suits) {
    if (!isFinished(state, suit) || isFinished(before, suit)) continue;
    sound("suit", 2 * landing);
    announce(`${t(`suit.${state.rules.family}.${suit}`)}: ${t("row.finished")}`);
  }
  for (const { seat, card, price } of match.sales.slice(before.match.sales.length)) {
    announce(
      t(seat === soleSeat(state) ? "auction.sold.you" : "auction.sold", {
        name: nameAt(state, seat),
        card: the(card),
        price,
      }),
    );
  }
  const drawn = you.hand.find((card) => !before.you.hand.includes(card));
  if (drawn && soleSeat(state) !== null && match.stock_size < before.match.stock_size)
    toast(t("event.drew", { card: the(drawn) }));
}

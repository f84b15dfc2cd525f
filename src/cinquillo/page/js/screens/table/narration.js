// Reports the latest moves with sounds, with announcements for screen readers, and aloud for whoever asks.

import { isFinished } from "../../cards/board.js";
import { isCard, moveSentence, nameAt, theCard } from "../../cards/names.js";
import { store } from "../../store.js";
import { announce, toast } from "../../ui/messages.js";
import { sound } from "../../ui/sounds.js";
import { speak } from "../../ui/speech.js";
import { t } from "../../ui/words.js";
import { hasChild, isMyTurn, soleSeat } from "./facts.js";
import { whyForced } from "./forced.js";
import { flightMs, newMoves } from "./motion.js";
import { verdict } from "./result.js";

/** @import {Playing} from "./state.js" */

/** The step last narrated. The voice may lag behind play, and must not call a turn that is over. */
let latest = 0;

/**
 * Announces something that the whole table knows, and says it aloud if the player wants that. A child has a
 * voice of their own. Only a topic's latest sentence waits to be said, so the voice is never more than one
 * turn of the table behind.
 * @param {Playing} state @param {string} topic @param {string} sentence
 */
function tell(state, topic, sentence) {
  announce(sentence);
  if (store.me.settings.speak_moves && !hasChild(state))
    speak(topic, sentence, () => topic !== "turn" || latest === state.step);
}

/** @param {Playing | null} before the previous state, or null at the start of a round @param {Playing} state */
export function narrate(before, state) {
  const { match, you } = state;
  const reason = whyForced(state);
  latest = state.step;
  if (before) narrateMoves(before, state);
  else tell(state, "round", t("round", { number: match.round_number }));
  if (match.result) {
    tell(state, "round", verdict(state));
    const cheer = state.traits.for_children || match.result.winners.some((seat) => you.seats.includes(seat));
    if (before) sound(cheer ? "win" : "round");
  } else if (reason) announce(reason);
  else if (isMyTurn(state)) {
    tell(
      state,
      "turn",
      soleSeat(state) === null ? t("turn.of", { name: nameAt(state, match.turn ?? 0) }) : t("turn.yours"),
    );
  }
}

/** @param {Playing} before @param {Playing} state */
function narrateMoves(before, state) {
  const { match, you } = state;
  const the = (/** @type {string} */ card) => theCard(state.rules.family, card);
  const moves = newMoves(before, state);
  if (match.history.length < before.match.history.length) tell(state, "taken back", t("event.taken_back"));
  for (const [seat, move] of moves) {
    tell(
      state,
      `seat ${seat}`,
      moveSentence(state.rules.family, seat === soleSeat(state) ? null : nameAt(state, seat), move),
    );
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
    tell(
      state,
      "sale",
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

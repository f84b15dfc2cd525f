// Moves in which a player has no choice: who makes them, and what the player is told.

import { isCard, nameAt } from "../../cards/names.js";
import { store } from "../../store.js";
import { t } from "../../ui/words.js";
import { isMyTurn, soleSeat } from "./facts.js";

/** @import {Playing} from "./state.js" */

/**
 * Whether the page is to send a pass by itself. It does for a child, whose pass waits for the voice, and at a
 * table that does not pass for people, such as a tournament's or one that a program opened.
 * @param {Playing} state @param {boolean} [covered] whether the hand is hidden
 */
export function pagePasses(state, covered = state.you.shared) {
  const { you, match } = state;
  if (!isMyTurn(state) || you.legal_moves.join() !== "pass" || you.lesson) return false;
  // When one person is left on a shared device, their next move uncovers the hand for good. That move must be
  // theirs, not an automatic pass.
  if (covered) return you.seats.length > 1;
  const nothingLive = !match.auction && you.hand.length === match.dead[you.seat ?? -1]?.length;
  return you.prompts.length > 0 || store.me.settings.auto_pass || nothingLive;
}

/** Why a move is about to be made for one of this device's players, or null if none is. @param {Playing} state */
export function whyForced(state) {
  const { you, match } = state;
  const kind = you.forced ?? (pagePasses(state) ? "pass" : null);
  if (!kind) return null;
  if (match.auction) return t("turn.forced.bid");
  const what = kind === "pass" && match.stock_size ? "draw" : kind;
  return t(`turn.forced.${what}${you.shared ? ".named" : ""}`, { name: nameAt(state, match.turn ?? 0) });
}

/**
 * Whether the player's latest move was a pass for want of a card. It is explained until their next turn, for
 * someone who looked away. A pass in an auction was a choice.
 * @param {Playing} state
 */
export function lastPassed(state) {
  const { history, sales, auction } = state.match;
  const start = auction || sales.length > 0 ? history.findIndex(([, move]) => isCard(move)) : 0;
  const mine = start < 0 ? [] : history.slice(start).filter(([seat]) => seat === soleSeat(state));
  return mine.at(-1)?.[1] === "pass";
}

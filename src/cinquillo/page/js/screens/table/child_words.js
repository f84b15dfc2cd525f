// What is said to a child. Where other people may hear, no sentence names a card of the hand, or its suit.

import { nameAt, rankOf, theCard, theRank } from "../../cards/names.js";
import { t } from "../../ui/words.js";
import { hasCompany, playerAt } from "./facts.js";

/** @import {Prompt, State} from "../../protocol.js" */
/** @import {Miss, Playing} from "./state.js" */

const MISSES = ["needs_first", "must_open", "dead_card", "auction_open", "not_your_turn"];
const COUNTS = ["after", "before", "higher", "lower"];

/** @param {Prompt} prompt */
export const counts = ({ kind }) => COUNTS.includes(kind);

/**
 * The parameters for a sentence about a prompt. `rank` and `digit` are numbers for counting, so an ace is 1
 * there. With `secret`, the card's suit is left out.
 * @param {State} state @param {Prompt} prompt @param {boolean} [secret]
 */
function parts({ rules: { family } }, { move, beside }, secret) {
  if (move === "pass") return { lot: beside && theCard(family, beside) };
  return {
    card: secret ? theRank(family, rankOf(move)) : theCard(family, move),
    rank: rankOf(move),
    digit: t("child.digit", { rank: rankOf(move), count: Number(rankOf(move)) }),
    beside: beside && rankOf(beside),
  };
}

/**
 * The sentence that asks the child for a move.
 * @param {State} state @param {Prompt} prompt @param {boolean} shown whether the card is pointed at
 */
export function request(state, prompt, shown) {
  const secret = hasCompany(state);
  const words = parts(state, prompt, secret);
  if (prompt.move === "pass") return t(`child.${prompt.kind}`, words);
  if (shown) return t(secret ? "child.show.secret" : "child.show", words);
  const alone = playerAt(state, state.you.seat ?? 0).child_help === "alone";
  return t(alone ? "child.alone" : `child.ask.${prompt.kind}`, words);
}

/**
 * The sentence that gives the child the answer, after a long wait or a wrong card.
 * @param {State} state @param {Prompt} prompt
 */
export function answer(state, prompt) {
  const fact =
    counts(prompt) && !hasCompany(state) ? `${t(`child.fact.${prompt.kind}`, parts(state, prompt))} ` : "";
  return fact + request(state, prompt, true);
}

/**
 * The sentence that praises a card. Any legal card is praised, but one that was not asked for is only called
 * "good too".
 * @param {Playing} before @param {Prompt} played
 */
export function praise(before, played) {
  const [asked = played] = before.you.prompts;
  const step = playerAt(before, before.you.seat ?? 0).child_help;
  const words = parts(before, played);
  const meant =
    step === "ask"
      ? asked.kind === "lead" || (asked.kind === played.kind && rankOf(asked.move) === rankOf(played.move))
      : step === "alone" || asked === played;
  const cheer = meant ? t(`child.good.${before.match.table.length % 3}`) : t("child.good.too");
  return `${cheer} ${t(`child.fact.${counts(played) ? played.kind : "card"}`, words)}`;
}

/** @param {string} code */
export const isMiss = (code) => MISSES.includes(code);

/**
 * The sentence that explains why a card could not be played.
 * @param {Playing} state @param {Miss} miss
 */
export function whyNot(state, { card, code, needed }) {
  const { you, rules, match } = state;
  const [asked] = you.prompts;
  const askedFor = asked && playerAt(state, you.seat ?? 0).child_help !== "alone" && rankOf(asked.move);
  if (code === "needs_first" && askedFor === rankOf(card)) return t("child.no.suit");
  if (code === "needs_first" && hasCompany(state)) return t("child.no.secret");
  return t(`child.no.${code}`, {
    card: theCard(rules.family, card),
    needed: needed && theCard(rules.family, needed),
    name: nameAt(state, match.turn ?? 0),
  });
}

// The standings in a round's result: each side's score for the round, and its total so far.

import { spread } from "../../cards/faces.js";
import { nameAt } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { listOf, signed, t, withSign } from "../../ui/words.js";
import { playerAt, showsScore } from "./facts.js";
import { teamBadge } from "./seats.js";

/** @import {Result} from "../../protocol.js" */
/** @import {Playing} from "./state.js" */

/**
 * Groups the seats by side. Partners share a score, so a team takes one line of the standings.
 * @param {Playing} state
 */
export function sides({ seats, rules }) {
  const all = seats.map((_, seat) => seat);
  return [...new Set(rules.sides)].map((side) => all.filter((seat) => rules.sides[seat] === side));
}

/**
 * Draws the standings: the winners first, then the others by total, and last those who sat the round out.
 * @param {Playing} state @param {Result} result @param {number[]} winners
 */
export function standings(state, result, winners) {
  const { match, rules } = state;
  const sittingOut = (/** @type {number} */ seat) => result.sheet.at(-1)?.[seat] === null;
  const rank = (/** @type {number[]} */ [seat = 0]) => [
    Number(!winners.includes(seat)),
    Number(sittingOut(seat)),
    showsScore(state)
      ? (match.totals[seat] ?? 0) * (rules.lowest_wins ? 1 : -1)
      : (result.hands[seat]?.length ?? 0),
  ];
  const ordered = sides(state).sort(
    (one, other) =>
      rank(one)
        .map((value, index) => value - (rank(other)[index] ?? 0))
        .find(Boolean) ?? 0,
  );
  return h(
    "ol.standings",
    { ".rising": rules.lowest_wins },
    ordered.map((side) => standing(state, result, side)),
  );
}

/**
 * Draws a number that `countUp` in motion.js will animate from `from` to `to`.
 * @param {number} from @param {number} to
 */
const counting = (from, to) => h("b", { "data-from": from, "data-to": to }, signed(to));

/** @param {Playing} state @param {Result} result @param {number[]} side */
function standing(state, result, side) {
  const { match, rules } = state;
  const [seat = 0] = side;
  const [score, total] = [result.scores[seat] ?? 0, match.totals[seat] ?? 0];
  const cards = side.flatMap((each) => result.hands[each] ?? []);
  const terms = showsScore(state) ? (result.named_terms[seat] ?? []) : [];
  const racing = showsScore(state) && state.traits.whole_match;
  // With no target, the leader's total is the length of the track.
  const length = rules.target ?? Math.max(1, ...match.totals);
  const share = (/** @type {number} */ points) => Math.max(0, Math.min(1, points / length)).toFixed(3);
  return h(
    "li",
    {
      key: seat,
      ".partners": side.length > 1,
      ".won": result.winners.includes(seat),
      ".out": match.eliminated.includes(seat),
    },
    h(
      "span.faces",
      {},
      side.map((each) =>
        h("span.portrait", {}, avatar(playerAt(state, each).avatar), each === seat && teamBadge(state, each)),
      ),
    ),
    h(
      "div.holding",
      {},
      h("bdi.name", {}, listOf(side.map((each) => nameAt(state, each)))),
      match.eliminated.includes(seat) && h("small", {}, t("seat.out")),
      cards.length > 0 && spread(rules.family, cards, [], true),
    ),
    terms.length > 0 && [
      h(
        "p.terms",
        {},
        terms.map(({ name, amount }) => h("span", {}, t(`term.${name}`), " ", h("b", {}, withSign(amount)))),
        result.shared_by > 1 && h("span", {}, t("result.shared", { count: result.shared_by })),
      ),
      h(
        "span.gain",
        { ".good": rules.lowest_wins ? score === 0 : score > 0 },
        score > 0 && "+",
        counting(0, score),
      ),
    ],
    racing && [
      h("span.track", {}, h("span", { style: `--from: ${share(total - score)}; --to: ${share(total)}` })),
      h(
        "span.total",
        {},
        counting(total - score, total),
        h("small", {}, rules.target ? t("result.of", { target: rules.target }) : t("result.in_all")),
      ),
    ],
  );
}

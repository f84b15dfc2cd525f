// The panel shown once a puzzle is answered: right or wrong, the reason, and the coach's figure for each
// card.

import { theCard } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { joinDetails, t } from "../../ui/words.js";
import { differenceText, optionList } from "../shared/difference.js";

/** @import {PuzzleAnswer, PuzzleState} from "../../protocol.js" */

/**
 * Picks the two options to compare: the one being shown and another. One of the two is always the best move.
 * @param {PuzzleAnswer} answer @param {string} move @param {string | null} chosen
 */
export function compared({ options: [best, ...rest], played }, move, chosen) {
  const among = (/** @type {string | null} */ card) => rest.find((option) => option.move === card);
  const worse = among(move) ?? among(chosen) ?? among(played) ?? rest[0];
  if (!best || !worse) return null;
  return move === best.move ? { shown: best, other: worse, worse } : { shown: worse, other: best, worse };
}

/**
 * @param {PuzzleState} puzzle
 * @param {PuzzleAnswer} answer
 * @param {string} chosen
 * @param {{shown: string, show: (move: string) => unknown}} picking
 */
export function why({ rules: { family }, practice }, answer, chosen, picking) {
  const { right, options, played, counted, returns_days } = answer;
  const best = options[0]?.move ?? "";
  const { difference } = compared(answer, picking.shown, chosen)?.worse ?? {};
  const notes = {
    ...(played && { [played]: t("puzzles.played") }),
    [chosen]: t("puzzles.chosen"),
    [best]: t("puzzles.best"),
  };
  const remarks = [
    t(`theme.${answer.theme}`),
    counted !== chosen && !practice && t("puzzles.counted", { card: theCard(family, counted) }),
    returns_days && t("puzzles.returns", { count: returns_days }),
  ];
  return h(
    "div.solution",
    {},
    h(
      "h2",
      { id: "puzzle-title", tabindex: -1, ".wrong": !right },
      icon(right ? "check" : "close"),
      t(right ? "puzzles.right" : "puzzles.wrong", { card: theCard(family, best) }),
    ),
    h("p.measure", {}, joinDetails(remarks)),
    h(
      "div.reasons",
      {},
      h("p.because", { "aria-live": "polite" }, difference && differenceText(difference, family)),
      // Every explanation is laid out unseen in the same place, so that a tap on a card moves nothing.
      options.map((each) => each.difference && h("p.room", {}, differenceText(each.difference, family))),
    ),
    optionList(options, family, { ...picking, notes }),
  );
}

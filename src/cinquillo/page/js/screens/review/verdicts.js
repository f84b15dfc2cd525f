// Draws the coach's verdict on a round, and on each choice in it.

import { cardFace } from "../../cards/faces.js";
import { bidOf, isCard, theCard } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { graph } from "../../ui/graph.js";
import { icon } from "../../ui/pictures.js";
import { locale, percent, t } from "../../ui/words.js";
import { figureOf } from "../shared/coach.js";
import { differenceText, optionList } from "../shared/difference.js";
import { coded } from "../shared/problems.js";

/** @import {Judged, Option, Review} from "../../protocol.js" */
/** @import {Cursor} from "../../ui/graph.js" */

/**
 * The bids and card choices that the coach judged, in order of play.
 * @param {Review | null} review @returns {Judged[]}
 */
export const choicesOf = (review) => (review ? [...review.bids, ...review.choices] : []);

/**
 * The verdict to display. Picking the best card is only "fine" when every card loses.
 * @param {Judged} choice
 */
const kindOf = ({ best, verdict }) => (best.hopeless ? "fine" : verdict);

/**
 * Sums up the round in one sentence. If a card was the worst mistake, it is drawn beside the better card, and a
 * tap goes to that move.
 * @param {Review} review @param {string} family @param {(ply: number) => unknown} go
 */
export function lead(review, family, go) {
  const choices = choicesOf(review);
  const worst = choices.find(({ ply }) => ply === review.worst);
  if (!worst) return h("p.review-lead", {}, t(`review.lead.${choices.length > 0 ? review.luck : "forced"}`));
  const props = { type: "button", onclick: () => go(worst.ply) };
  const [played, best] = [worst.played.move, worst.best.move];
  if (!isCard(played)) return h("button.review-lead", props, t("review.lead.bid"));
  return h(
    "button.review-lead",
    props,
    h("span", {}, t("review.lead.card", { played: theCard(family, played), best: theCard(family, best) })),
    h("span.lead-card.mistaken", {}, cardFace(family, played), icon("close")),
    h("span.lead-card", {}, cardFace(family, best), icon("check")),
  );
}

/**
 * Draws the count of each verdict, the luck of the deal, and a graph of how the round went, folded away.
 * @param {Review} review @param {number} plies @param {Cursor} cursor
 */
export function summary(review, plies, cursor) {
  const { figures, measure } = review;
  const choices = choicesOf(review);
  const tally = ["best", "fine", "mistake"].map((kind) => {
    const count = choices.filter((choice) => kindOf(choice) === kind).length;
    return h(`li.judged.${count ? kind : "none"}`, { key: kind }, t(`review.count.${kind}`, { count }));
  });
  const points = figures.map(([x, y]) => {
    const choice = choices.find(({ ply }) => ply === x);
    return { x, y, kind: choice && kindOf(choice) };
  });
  return h(
    "details",
    {},
    h("summary", {}, t("review.figures")),
    h("ul.choice-counts", {}, tally),
    h("p", {}, t(`luck.${review.luck}`, { chance: percent(review.deal_chance), par: percent(review.par) })),
    h("p.measure", {}, t(`measure.${measure}`)),
    graph(t("review.move"), points, { last: plies, ticks: ticksOf(review), cursor }),
  );
}

/**
 * The ticks of the graph's vertical axis. They run from worst to best, so that a mistake is always a drop.
 * @param {Review} review @returns {[number, string][]}
 */
function ticksOf({ figures, measure }) {
  if (measure === "chance") return [0, 0.5, 1].map((y) => [y, percent(y)]);
  const values = figures.map(([, y]) => y);
  const low = 2 * Math.floor(Math.min(0, ...values) / 2);
  const high = 2 * Math.ceil(Math.max(1, ...values) / 2);
  const ticks = [low, (low + high) / 2, high];
  return (measure === "penalty" ? ticks.reverse() : ticks).map((y) => [y, y.toLocaleString(locale())]);
}

/**
 * Returns the option being shown and the option to compare it with. One of the two is always the best move.
 * @param {Judged} choice @param {string | null} picked @returns {[Option, Option]}
 */
export function compared({ options, played, best }, picked) {
  const shown = options.find(({ move }) => move === picked) ?? played;
  if (shown.move !== best.move) return [shown, best];
  return [shown, played.move === best.move ? (options[1] ?? best) : played];
}

/** @param {string} family @param {string} move */
function better(family, move) {
  if (isCard(move)) return t("review.better", { card: theCard(family, move) });
  return move === "pass" ? t("review.better_pass") : t("review.better_bid", { amount: bidOf(move) });
}

/** @param {Option} shown @param {Option} other @param {string} family */
function why(shown, other, family) {
  if (shown.hopeless) return t("coach.hopeless");
  if (figureOf(shown) === figureOf(other)) return t("review.level");
  const difference = shown.difference ?? other.difference;
  if (difference) return differenceText(difference, family);
  return coded(`reason.${shown.reason.code}`, shown.reason.params, family);
}

/** @param {Judged} choice @param {{family: string, worst: boolean, picked: string | null, pick: (move: string) => unknown}} showing */
export function choiceCard(choice, { family, worst, picked, pick }) {
  const { played, best, verdict, options } = choice;
  const [shown, other] = compared(choice, picked);
  const notes = { [best.move]: best.hopeless ? "" : t("review.top"), [played.move]: t("review.played") };
  const said = verdict === "best" && !isCard(best.move) ? "best_call" : verdict;
  const title = worst ? "review.worst" : `verdict.${best.hopeless ? "hopeless" : said}`;
  return [
    h(
      "p",
      {},
      h(`strong.judged.${kindOf(choice)}`, {}, t(title)),
      verdict === "mistake" && [" ", h("strong", {}, better(family, best.move))],
    ),
    // The explanation goes last, because its length changes with the card tapped and would otherwise move the
    // cards.
    optionList(options, family, { shown: shown.move, show: pick, notes }),
    h("p.why", {}, why(shown, other, family)),
  ];
}

// What the coach made of a round.

import { cardName, theCard } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { graph } from "../../ui/graph.js";
import { capital, percent, t } from "../../ui/words.js";
import { coded } from "../shared/problems.js";

/** @import {Choice, Review, RulesState} from "../../protocol.js" */

/** @param {Review | null} review @param {number} plies @param {number} ply */
export function chanceGraph(review, plies, ply) {
  const chances = review?.chances ?? [];
  const points = chances.map(([at, y]) => ({
    x: at / plies,
    y,
    kind: review?.choices.find((choice) => choice.ply === at - 1)?.verdict,
  }));
  // At a choice the coach has a newer figure than that of my last move.
  const now =
    review?.choices.find((choice) => choice.ply === ply)?.best.chance ??
    chances.filter(([at]) => at <= ply).pop()?.[1];
  return h(
    "div.chances",
    {},
    graph(t("review.graph"), points, { par: review?.par, cursor: ply / plies }),
    now !== undefined && h("small", {}, t("review.chance", { chance: percent(now) })),
  );
}

/** Luck first, then skill. @param {Review | null} review */
export function summary(review) {
  if (!review) return t("review.thinking");
  const mistakes = review.choices.filter(({ verdict }) => verdict === "mistake").length;
  return [
    t(`luck.${review.luck}`, { chance: percent(review.deal_chance), par: percent(review.par) }),
    " ",
    h("strong", {}, t("review.summary", { choices: review.choices.length, mistakes })),
  ];
}

/** @param {Choice} choice @param {RulesState} rules */
export function choiceCard({ played, best, verdict }, { family }) {
  const { code, params } = (verdict === "mistake" ? best : played).reason;
  const better = t("review.better", { card: theCard(family, best.move), chance: percent(best.chance ?? 0) });
  return [
    h(`strong.${verdict}`, {}, t(`verdict.${verdict}`)),
    ` ${capital(cardName(family, played.move))} (${percent(played.chance ?? 0)}). `,
    verdict === "mistake" && `${better} `,
    coded(`reason.${code}`, params, family),
  ];
}

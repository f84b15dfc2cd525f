// A skill score, drawn with its uncertainty and against the four levels.

import { h } from "../../ui/dom.js";
import { dateIn, signed, t } from "../../ui/words.js";

/** @import {MySkill, Score} from "../../protocol.js" */

const [LOW, HIGH] = [-20, 100];

/** @param {number} score */
const positionOf = (score) => `${(100 * (Math.max(LOW, Math.min(HIGH, score)) - LOW)) / (HIGH - LOW)}%`;

/** @param {Score} score */
export const inFigures = ({ score, margin }) => `${signed(score)} ± ${margin}`;

/**
 * Draws a score as a dot, on a band that covers the range in which the true score is likely to lie.
 * @param {Score} score
 */
export const band = ({ score, margin }) =>
  h(
    "span.band",
    {
      style: `--from: ${positionOf(score - margin)}; --to: ${positionOf(score + margin)}; --at: ${positionOf(score)}`,
    },
    h("i"),
  );

/** @param {MySkill["levels"]} levels */
const levelMarks = (levels) =>
  Object.entries(levels).map(([level, score]) =>
    h(
      "span.level-mark",
      { key: level, style: `--at: ${positionOf(score)}` },
      h("span", {}, t(`level.${level}`)),
    ),
  );

/**
 * Compares the score with the bots' levels in words, and names a range of levels when the margin covers
 * several.
 * @param {Score} now @param {MySkill["levels"]} levels
 */
function standing({ score, margin }, levels) {
  const names = (/** @type {(level: number) => boolean} */ test) =>
    Object.entries(levels).flatMap(([level, stands]) => (test(stands) ? t(`level.${level}`) : []));
  const within = names((stands) => Math.abs(stands - score) <= margin);
  const [low, high] = within.length
    ? [within[0], within.at(-1)]
    : [names((stands) => stands < score).at(-1), names((stands) => stands > score)[0]];
  if (!low || !high) return t(low ? "skill.above" : "skill.below", { level: low ?? high });
  if (low === high) return t("skill.like", { level: low });
  return t(within.length ? "skill.somewhere" : "skill.between", { low, high });
}

/** @param {MySkill} skill */
export function headline({ now, levels, unstudied }) {
  const left = unstudied.length;
  return [
    now
      ? h(
          "p.skill-now",
          {},
          h("strong", {}, signed(now.score), h("small", {}, ` ± ${now.margin}`)),
          h("span", {}, standing(now, levels)),
        )
      : h("p.skill-now", {}, t(left ? "skill.thinking" : "skill.too_few")),
    h("div.ruler", { "aria-hidden": true }, levelMarks(levels), now && band(now)),
    h(
      "p.skill-basis",
      {},
      left ? t("skill.studying", { count: left }) : now && t("skill.basis", { count: now.choices }),
    ),
  ];
}

/** @param {MySkill} skill */
export function trend({ trend: stretches, levels }) {
  const day = (/** @type {number} */ ms) => dateIn(new Date(ms), "day_year");
  const ends = [stretches[0]?.from_ms ?? 0, stretches.at(-1)?.until_ms ?? 0];
  return [
    h(
      "div.trend",
      {},
      h("div", { "aria-hidden": true }, levelMarks(levels)),
      h(
        "ol",
        {},
        stretches.map(({ until_ms, score }) =>
          h(
            "li",
            {},
            band(score),
            h("b", { "aria-hidden": true }, signed(score.score)),
            h("span.unseen", {}, `${day(until_ms)}: ${inFigures(score)}`),
          ),
        ),
      ),
    ),
    h(
      "p.trend-dates",
      { "aria-hidden": true },
      ends.map((ms) => h("span", {}, day(ms))),
    ),
  ];
}

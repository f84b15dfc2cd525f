// A player's skill in words, and drawn as a band against the four levels. No figure is shown, since a figure
// would look more exact than it is.

import { cardFace } from "../../cards/faces.js";
import { h } from "../../ui/dom.js";
import { dateIn, t } from "../../ui/words.js";

/** @import {MySkill, Score} from "../../protocol.js" */
/** @typedef {MySkill["levels"]} Levels */

/** The card that stands for each level, weakest first. */
const LEVEL_CARDS = ["2b", "10e", "11c", "12o"];

/**
 * A score's place on a scale where the levels are evenly spaced, each in the middle of its share.
 * @param {number} score @param {Levels} levels
 */
function positionOf(score, levels) {
  const marks = Object.values(levels);
  const step = Math.max(0, marks.slice(0, -1).filter((mark) => mark <= score).length - 1);
  const [from = 0, to = 1] = marks.slice(step);
  const share = (step + 0.5 + (score - from) / (to - from)) / marks.length;
  return `${100 * Math.max(0, Math.min(1, share))}%`;
}

/**
 * Draws the range in which the true score is likely to lie, with a dot at the best guess if `isTold`.
 * @param {Score} score @param {Levels} levels @param {boolean} isTold whether the words beside it say anything
 */
export function band({ score, margin }, levels, isTold) {
  const [from, at, to] = [score - margin, score, score + margin].map((each) => positionOf(each, levels));
  return h("span.band", { style: `--from: ${from}; --to: ${to}; --at: ${at}` }, isTold && h("i"));
}

/** @param {MySkill["standing"]} standing */
function inWords(standing) {
  if (!standing) return t("skill.unsure");
  const high = t(`level.${standing.at_most}`);
  if (!standing.at_least) return t("skill.at_most", { level: high });
  if (standing.at_least === standing.at_most) return t("skill.like", { level: high });
  return t("skill.between", { low: t(`level.${standing.at_least}`), high });
}

/**
 * Draws a card for each level. Those that the standing reaches are face up.
 * @param {MySkill} skill
 */
function levelCards({ standing, levels }) {
  const names = Object.keys(levels);
  const [low, high] = [standing?.at_least, standing?.at_most].map((level) => names.indexOf(level ?? ""));
  const cards = names.map((level, index) => {
    const reached = index >= (low ?? 0) && index <= (high ?? 0);
    return h(
      "span",
      { key: level, ".reached": reached },
      reached ? cardFace("spanish", LEVEL_CARDS[index] ?? "") : h("span.card-back"),
      t(`level.${level}`),
    );
  });
  return h("div.level-cards", { "aria-hidden": true }, cards);
}

/** @param {MySkill} skill */
export function headline(skill) {
  const { now, standing, levels, unstudied } = skill;
  const left = unstudied.length;
  return [
    h(
      "p.skill-now",
      {},
      now ? h("strong", {}, inWords(standing)) : t(left ? "skill.thinking" : "skill.too_few"),
    ),
    levelCards(skill),
    h("div.ruler", { "aria-hidden": true }, now && band(now, levels, standing !== null)),
    h(
      "p.skill-basis",
      {},
      left ? t("skill.studying", { count: left }) : now && t("skill.basis", { count: now.choices }),
    ),
  ];
}

/** @param {MySkill} skill */
export function trend({ trend: stretches, against_first, levels }) {
  const day = (/** @type {number} */ ms) => dateIn(new Date(ms), "day_year");
  const ends = [stretches[0]?.from_ms ?? 0, stretches.at(-1)?.until_ms ?? 0];
  const marks = Object.entries(levels).map(([level, score]) =>
    h(
      "span.level-mark",
      { key: level, style: `--at: ${positionOf(score, levels)}` },
      h("span", {}, t(`level.${level}`)),
    ),
  );
  return [
    h("p", {}, t(`skill.trend.${against_first === "unsure" ? "alike" : against_first}`)),
    h(
      "div.trend",
      {},
      h("div", { "aria-hidden": true }, marks),
      h(
        "ol",
        {},
        stretches.map(({ until_ms, score, standing }) =>
          h(
            "li",
            {},
            band(score, levels, standing !== null),
            h("span.unseen", {}, `${day(until_ms)}: ${inWords(standing)}`),
          ),
        ),
      ),
    ),
    h(
      "p.scale-ends",
      { "aria-hidden": true },
      ends.map((ms) => h("span", {}, day(ms))),
    ),
  ];
}

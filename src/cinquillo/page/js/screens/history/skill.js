// The My skill screen: the player's skill score now, over time and by theme.

import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { isShown, pageHead } from "../../ui/page.js";
import { t } from "../../ui/words.js";
import { historyAddress } from "../shared/history_place.js";
import { openTable } from "../shared/opening.js";
import { complain } from "../shared/problems.js";
import { band, headline, trend } from "./gauges.js";
import { study } from "./studying.js";

/** @import {MySkill} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */

/** @returns {Screen<{skill: MySkill | null}>} */
export const skillScreen = () => ({
  state: { skill: null },
  enter: (state) => study(state, () => isShown(state)).catch((error) => isShown(state) && complain(error)),
  draw: ({ skill }) =>
    h(
      "main.help.skill",
      {},
      pageHead(t("skill"), historyAddress(), t("history")),
      skill && [
        h("section.paper", { key: "now" }, headline(skill)),
        !skill.now && skill.unstudied.length === 0 && button(t("home.play"), () => openTable(), "primary"),
        skill.now && [workOn(skill), overTime(skill), byTheme(skill)],
        h("section.paper", { key: "how" }, h("h2", {}, t("skill.how")), h("p", {}, t("skill.how.text"))),
      ],
    ),
});

/** @param {MySkill} skill */
const workOn = ({ work_on: theme }) =>
  theme &&
  h(
    "section.paper.work-on",
    { key: "work" },
    h("h2", {}, h("small", {}, t("skill.work_on")), " ", t(`theme.${theme}`)),
    h("p", {}, t(`theme.${theme}.tip`)),
    h("a.primary.button", { href: `#/puzzles/${theme}` }, t("skill.practise")),
  );

/** @param {MySkill} skill */
const overTime = (skill) =>
  h(
    "section.paper",
    { key: "trend" },
    h("h2", {}, t("skill.trend")),
    skill.trend.length > 1 ? trend(skill) : h("p", {}, t("skill.trend.later")),
  );

/** @param {MySkill} skill */
function byTheme({ themes, levels }) {
  const rows = themes.map(({ theme, score, against_rest }) => {
    const isTold = against_rest !== "unsure";
    const untold = score ? "skill.unsure" : theme === "shedding" ? "skill.theme.rare" : "skill.theme.few";
    return h(
      "li",
      { key: theme },
      h("span", {}, t(`theme.${theme}`)),
      isTold ? h("b", {}, t(`skill.theme.${against_rest}`)) : h("small", {}, t(untold)),
      score && h("div.ruler", { "aria-hidden": true }, band(score, levels, isTold)),
    );
  });
  const ends = [t("skill.by_lot"), t("skill.as_coach")].map((end) => h("span", {}, end));
  return h(
    "section.paper",
    { key: "themes" },
    h("h2", {}, t("skill.themes")),
    themes.some(({ score }) => score) && h("p.scale-ends", { "aria-hidden": true }, ends),
    h("ul.themes", {}, rows),
  );
}

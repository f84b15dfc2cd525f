// A group's league: one day's table, that month's standings, and the champions of past months.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { find, h } from "../../ui/dom.js";
import { pageHead } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { capital, listOf, t } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { dateOf, dayName, dayOf, today } from "../shared/days.js";
import { onDevice } from "../shared/engine.js";
import { errorOrLoading, explain } from "../shared/problems.js";
import { loadProfileQuietly } from "../shared/profile.js";
import { cutOffLine, isCutOff, quietLine } from "./cut_off.js";
import { dayTable } from "./league_day.js";
import { leagueOf, needLeague } from "./league_feed.js";
import { pointsFigure, scoreParts } from "./league_rows.js";

/** @import {Champions, LeagueState, MonthScore, Title} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/**
 * @typedef {object} Look
 * @property {string} id
 * @property {string | null} day the day on show. Null is today, whichever that has become
 * @property {number} pages how many of the server's pages of champions to show
 * @property {Champions | null} champions the last that came, shown until newer ones do
 */

/** @param {string} id @returns {Screen<Look>} */
export const leagueScreen = (id) => ({
  state: { id, day: null, pages: 1, champions: null },
  // The profile says whether this device has played, which the server may not know yet.
  enter: () => void loadProfileQuietly(),
  prepare(look) {
    needLeague(id, look.day ?? today());
    const league = leagueOf(id)?.league;
    if (league && !isCutOff(league)) need("champions", [league.digest, look.pages], (it) => ask(look, it));
  },
  draw,
});

/** @param {Look} look @param {() => boolean} wanted */
async function ask(look, wanted) {
  /** @type {Champions} */
  let champions = { titles: [], more: true };
  for (let page = 0; page < look.pages && champions.more; page++) {
    const { titles, more } = await backend.champions(look.id, { skip: champions.titles.length });
    champions = { titles: [...champions.titles, ...titles], more };
  }
  if (wanted()) update(look, { champions });
}

/** @param {Look} look */
function draw(look) {
  const { league, problem } = leagueOf(look.id) ?? {};
  const turnTo = (/** @type {string} */ day) => update(look, { day: day < today() ? day : null });
  return h(
    "main.help.group.league-page",
    {},
    pageHead(t("league.title"), `#/g/${look.id}`, league?.name ?? "…"),
    league
      ? [
          cutOffLine(league),
          onDevice(look.id) && quietLine("phone", t("league.here")),
          dayTable(look.id, league, turnTo),
          h("div.league-months", {}, monthTable(league), !isCutOff(league) && champions(look, turnTo)),
        ]
      : h("p.paper", { role: "status" }, errorOrLoading(problem)),
  );
}

/** @param {LeagueState} league */
function monthTable({ day, standings, me, rule, closed, last_call }) {
  const rows = standings.map((score) =>
    h(
      "li",
      { key: score.member, ".me": score.member === me },
      h("div", {}, scoreParts(score, h("small", {}, record(score)))),
    ),
  );
  return h(
    "section.paper.league-month",
    {},
    h("h2", {}, capital(dayName(day, "month_year"))),
    rows.length > 0 ? h("ol.league-rows", {}, rows) : h("p", {}, t("league.nobody")),
    h("p.league-rule", {}, t("league.rule", { bonus: rule.win_bonus, days: rule.best_days })),
    h("p.small-print", {}, closed ? t("league.closed") : t("league.open", { day: dayName(last_call) })),
  );
}

/** @param {MonthScore} score */
const record = ({ days, wins }) =>
  `${t("league.days", { count: days })} · ${t("group.wins", { count: wins })}`;

/** @param {Look} look @param {(day: string) => unknown} turnTo */
function champions(look, turnTo) {
  const error = store.answers.champions?.error;
  if (!look.champions) return error ? h("p.paper", { role: "status" }, explain(error)) : null;
  const { titles, more } = look.champions;
  return h(
    "section.paper.league-champions",
    {},
    h("h2", {}, icon("crown"), t("league.champions")),
    titles.length > 0
      ? h(
          "ol.league-rows",
          {},
          titles.map((title) => titleRow(title, turnTo)),
        )
      : h("p", {}, t("league.champions.none")),
    more && button(t("league.more"), () => update(look, { pages: look.pages + 1 })),
  );
}

/** Tapping it shows that month, as it stood on its last day. @param {Title} title @param {(day: string) => unknown} turnTo */
function titleRow({ month, champions, closed, last_call }, turnTo) {
  const first = dateOf(`${month}-01`);
  const open = () => {
    turnTo(dayOf(new Date(first.getFullYear(), first.getMonth() + 1, 0)));
    find(".league-month")?.scrollIntoView();
  };
  const [best] = champions;
  return (
    best &&
    h(
      "li",
      { key: month },
      h(
        "button",
        { type: "button", onclick: open },
        h("span.league-face", {}, avatar(best.avatar), h("b", { "data-place": 1 }, icon("crown"))),
        h(
          "span.who",
          {},
          listOf(champions.map(({ name }) => name)),
          h("small", {}, capital(dayName(`${month}-01`, "month_year"))),
          !closed && h("small", {}, t("league.provisional", { day: dayName(last_call) })),
        ),
        pointsFigure(best.points),
      ),
    )
  );
}

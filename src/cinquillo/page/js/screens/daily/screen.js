// The deal of the day: today's, the streak and the calendar.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { leagueCard } from "../groups/league_card.js";
import { needLeague } from "../groups/league_feed.js";
import { streakNow, today } from "../shared/days.js";
import { onDevice } from "../shared/engine.js";
import { complain } from "../shared/problems.js";
import { askExpert, dayCard } from "./day.js";
import { monthSheet } from "./month.js";

/** @import {Calendar, Comparison} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/**
 * @typedef {object} DailyState
 * @property {Calendar | null} calendar
 * @property {number} monthsBack
 * @property {Record<string, {value?: Comparison, error?: unknown}>} comparisons the comparison with the expert, by day
 */

/** Each league on show keeps a connection open. The others are on their groups' pages. */
const MOST_LEAGUES = 3;

/** A group that is only on this device has nobody else's tries to show. */
const leagues = () => store.me.groups.filter(({ id }) => !onDevice(id)).slice(0, MOST_LEAGUES);

/** @returns {Screen<DailyState>} */
export const dailyScreen = () => ({
  state: { calendar: null, monthsBack: 0, comparisons: {} },
  enter(state, signal) {
    // Refresh when the tab is shown again: another tab may have played, or midnight may have passed.
    document.addEventListener("visibilitychange", () => document.hidden || refresh(state), { signal });
    refresh(state);
  },
  refresh,
  prepare: () => leagues().map(({ id }) => needLeague(id)),
  draw,
});

/** @param {DailyState} state */
async function refresh(state) {
  try {
    update(state, { calendar: await backend.calendar() });
    askExpert(state, today());
  } catch (error) {
    complain(error);
  }
}

/** @param {DailyState} state */
function draw(state) {
  const calendar = state.calendar && untilToday(state.calendar);
  return h(
    "main.help.daily",
    {},
    pageHead(t("kind.daily")),
    calendar && [
      figures(calendar),
      h(
        "div.daily-today",
        {},
        h("section.paper", {}, dayCard(state, calendar, today(), "h2")),
        leagues().map(({ id, name }, _, all) => leagueCard(id, all.length > 1 ? name : t("league.title"))),
      ),
      monthSheet(state, calendar),
    ],
  );
}

/**
 * Hides the days after today, which can have been played while a clock was ahead. They appear when their date
 * comes.
 * @param {Calendar} calendar
 */
const untilToday = (calendar) => ({
  ...calendar,
  results: calendar.results.filter(({ day }) => day <= today()),
  unfinished: calendar.unfinished.filter((day) => day <= today()),
});

/** @param {Calendar} calendar */
function figures({ streak, longest, results }) {
  const counts = {
    streak: streakNow(streak),
    longest,
    days_played: results.length,
    days_won: results.filter(({ won }) => won).length,
  };
  return h(
    "dl.day-counts",
    {},
    Object.entries(counts).map(([name, count]) =>
      h("div", {}, h("dt", {}, t(`daily.${name}`)), h("dd", {}, name === "streak" && icon("flame"), count)),
    ),
  );
}

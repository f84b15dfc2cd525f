// One month of the daily deal's calendar.

import { update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { capital, t } from "../../ui/words.js";
import { dateOf, dayName, dayOf, today } from "../shared/days.js";
import { outcome } from "../shared/tries.js";
import { openDay, resultOn } from "./day.js";

/** @import {Calendar} from "../../protocol.js" */
/** @import {DailyState} from "./screen.js" */

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => `2024-01-0${day}`);

/** @param {DailyState} state @param {Calendar} calendar */
export function monthSheet(state, calendar) {
  const now = dateOf(today());
  const [year, month] = [now.getFullYear(), now.getMonth() - state.monthsBack];
  const first = dayOf(new Date(year, month, 1));
  const days = Array.from({ length: new Date(year, month + 1, 0).getDate() }, (_, index) =>
    dayOf(new Date(year, month, index + 1)),
  );
  const turn = (/** @type {number} */ by) => () => update(state, { monthsBack: state.monthsBack + by });
  return h(
    "section.paper.month",
    {},
    h(
      "div.month-head",
      {},
      iconButton("back", t("daily.earlier"), turn(1), { disabled: first <= calendar.first_day }),
      h("h2", { "aria-live": "polite" }, capital(dayName(first, "month_year"))),
      iconButton("forward", t("daily.later"), turn(-1), { disabled: state.monthsBack === 0 }),
    ),
    h(
      "div.days",
      { style: `--first: ${dateOf(first).getDay() || 7}` },
      WEEKDAYS.map((day) => h("small", { "aria-hidden": true }, dayName(day, "weekday"))),
      days.map((day) => dayButton(state, calendar, day)),
    ),
    h(
      "p.day-key",
      {},
      ["won", "lost"].map((kind) => h("span", {}, h(`span.day.${kind}`, {}, mark(kind)), t(`daily.${kind}`))),
    ),
    h("p.small-print", {}, t("daily.streak.text")),
  );
}

/**
 * The icon on a day that was played, so that won and lost days differ by more than colour.
 * @param {string} kind
 */
const mark = (kind) => icon(kind === "won" ? "crown" : "check");

/** @param {DailyState} state @param {Calendar} calendar @param {string} day */
function dayButton(state, calendar, day) {
  const result = resultOn(calendar, day);
  const kind = result && (result.won ? "won" : "lost");
  const begun = calendar.unfinished.includes(day);
  const news = result ? outcome(result) : t(begun ? "daily.begun" : "daily.missed");
  const disabled = !(result || begun || day === today()) && (day > today() || day < calendar.first_day);
  return h(
    `button.day${kind ? `.${kind}` : ""}`,
    {
      type: "button",
      key: day,
      ".begun": begun,
      "aria-label": disabled ? dayName(day) : `${dayName(day)}: ${news}`,
      "aria-current": day === today() ? "date" : null,
      disabled,
      onclick: () => openDay(state, day),
    },
    dateOf(day).getDate(),
    kind && mark(kind),
  );
}

// The card for one day's deal: a button to play it or, once it is played, the result beside the expert bot's.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { askCoach } from "../shared/coach.js";
import { dayName, streakNow, today } from "../shared/days.js";
import { openDaily } from "../shared/opening.js";
import { explain } from "../shared/problems.js";
import { openSharedText, outcome, squares, tryLine } from "../shared/tries.js";

/** @import {Calendar, DayResult} from "../../protocol.js" */
/** @import {DailyState} from "./screen.js" */

/** @param {Calendar} calendar @param {string} day */
export const resultOn = ({ results }, day) => results.find((result) => result.day === day);

/**
 * Fetches how the expert bot did on a day that the player has finished. Each day is fetched once, unless the
 * request failed.
 * @param {DailyState} state @param {string} day
 */
export async function askExpert(state, day) {
  const { calendar, comparisons } = state;
  if (!(calendar && resultOn(calendar, day)) || (comparisons[day] && !comparisons[day].error)) return;
  update(comparisons, { [day]: {} });
  const answer = await askCoach(
    () => backend.compareDay(day),
    () => isShown(state),
  ).then(
    (value) => ({ value }),
    (error) => ({ error }),
  );
  update(comparisons, { [day]: answer });
}

/** @param {DailyState} state @param {string} day */
export function openDay(state, day) {
  askExpert(state, day);
  openDialog("kind.daily", () => state.calendar && dayCard(state, state.calendar, day, "h3"));
}

/** @param {DailyState} state @param {Calendar} calendar @param {string} day @param {string} heading the heading's HTML tag, such as "h2" */
export function dayCard(state, calendar, day, heading) {
  const result = resultOn(calendar, day);
  const begun = calendar.unfinished.includes(day);
  const counts = begun || day === today();
  const play = () => openDaily(day);
  return h(
    "div.day-card",
    {},
    h(heading, {}, day === today() ? t("daily.today", { day: dayName(day) }) : dayName(day)),
    result
      ? [
          againstExpert(state, result),
          h(
            "div.next",
            {},
            button(t("daily.practise"), play),
            button(
              [icon("share"), t("invite.share")],
              () => openSharedText(() => sharedText(state, result)),
              "primary",
            ),
          ),
        ]
      : [
          h("p", {}, t(counts ? "daily.text" : "daily.missed.text")),
          counts && h("p.small-print", {}, t("daily.first_try")),
          button(t(begun ? "home.continue" : counts ? "home.play" : "daily.practise"), play, "wide.primary"),
        ],
  );
}

/**
 * Draws the player's result above the expert's. The expert's line is drawn before its answer comes, so that
 * the card does not change height.
 * @param {DailyState} state @param {DayResult} result
 */
function againstExpert({ comparisons }, result) {
  const { value, error } = comparisons[result.day] ?? {};
  const waiting = error ? explain(error) : t("daily.thinking");
  return [
    tryLine(t("you"), outcome(result), value?.you ?? ""),
    tryLine(
      t("level.expert"),
      value ? outcome({ left: value.expert.left.length }) : "",
      value?.expert ?? waiting,
    ),
    h("p.small-print", {}, t("daily.expert.text")),
  ];
}

/**
 * The result as text to share. The text names no card and no move, so it does not spoil the deal for others.
 * @param {DailyState} state @param {DayResult} result
 */
function sharedText({ comparisons, calendar }, result) {
  const { value } = comparisons[result.day] ?? {};
  const latest = !calendar?.results.some(({ day }) => result.day < day && day <= today());
  const count = calendar && latest ? streakNow(calendar.streak) : 0;
  return [
    `Cinquillo · ${t("daily.of", { day: dayName(result.day) })}`,
    `${store.me.settings.name || t("daily.me")}: ${outcome(result)}`,
    squares(result.played, result.left),
    value && `${t("level.expert")}: ${outcome({ left: value.expert.left.length })}`,
    value && squares(value.expert.played.length, value.expert.left.length),
    count > 1 && `🔥 ${t("daily.streak_of", { count })}`,
  ]
    .filter(Boolean)
    .join("\n");
}

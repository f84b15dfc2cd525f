// The deal of the day as the home screen and Challenges show it.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { streakNow, streakOn, today } from "../shared/days.js";

export const isDailyDone = () => streakOn(today()) > 0;

/** Draws a calendar's leaf, with a tick for a date once today's deal is played, and the streak on top. */
export function dailyPicture() {
  const count = streakNow();
  return h(
    "span.today",
    { "data-day": new Date().getDate() },
    isDailyDone() && h("span.tick", {}, icon("check")),
    count > 0 && h("span.run", { "data-days": count }, icon("flame")),
  );
}

/** Says in words what the picture shows. It is empty when there is neither a tick nor a streak. */
export function dailyNews() {
  const count = streakNow();
  return [isDailyDone() && t("daily.done"), count > 0 && t("daily.streak_of", { count })]
    .filter(Boolean)
    .join(". ");
}

// The home screen's tile for the deal of the day.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { streakNow, streakOn, today } from "../shared/days.js";
import { openDaily } from "../shared/opening.js";

/**
 * Returns the tile's picture, its target, and a description for screen readers. The target opens today's deal
 * until that has been played, and the calendar afterwards.
 * @returns {[import("../../ui/dom.js").Child, string | (() => unknown), import("../../ui/dom.js").Child]}
 */
export function dailyTile() {
  const done = streakOn(today()) > 0;
  const count = streakNow();
  const news = [done && t("daily.done"), count > 0 && t("daily.streak_of", { count })].filter(Boolean);
  return [
    h(
      "span.today",
      { "data-day": new Date().getDate() },
      done && h("span.tick", {}, icon("check")),
      count > 0 && h("span.run", { "data-days": count }, icon("flame")),
    ),
    done ? "#/daily" : () => openDaily(),
    news.length > 0 && h("span.unseen", {}, `. ${news.join(". ")}`),
  ];
}

// The two screens behind the home screen's Learn and Challenges. Each is a short list of ways in.

import { fan, suitSign } from "../cards/faces.js";
import { pageFile } from "../files.js";
import { store } from "../store.js";
import { button, captioned } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { pageHead } from "../ui/page.js";
import { avatar, icon } from "../ui/pictures.js";
import { t } from "../ui/words.js";
import { dailyNews, dailyPicture, isDailyDone } from "./daily/tile.js";
import { openDaily, openTable } from "./shared/opening.js";
import { backLink } from "./shared/person.js";
import { loadProfileQuietly } from "./shared/profile.js";

/** @import {Screen} from "../store.js" */
/** @import {Child} from "../ui/dom.js" */

/**
 * @param {Child} picture @param {string} key @param {string} line @param {string | (() => unknown)} to
 * @param {string} [kind] "primary" for the thing to do next
 */
function entry(picture, key, line, to, kind = "plain") {
  const content = [
    h("span.tile-picture", { "aria-hidden": true }, picture),
    captioned(t(key), line),
    icon("forward"),
  ];
  const classes = `hub-entry.${kind}`;
  return typeof to === "string"
    ? h(`a.${classes}.button`, { href: to }, content)
    : button(content, to, classes);
}

/** @param {string} name */
const medal = (name) => h("span.hub-medal", {}, icon(name));

/** @param {string} title @param {() => Child} entries @returns {Screen<null>} */
const hub = (title, entries) => ({
  state: null,
  // The streak and the mistakes that are due may have changed on the screen that the player comes back from.
  enter: () => void loadProfileQuietly(),
  draw: () => h("main.help.hub", {}, pageHead(t(title)), entries(), backLink("link")),
});

export const learnScreen = () =>
  hub("home.learn", () => {
    const count = store.me.puzzles_due ?? 0;
    const lesson = () => openTable({ kind: "tutorial" });
    const puzzles = count > 0 ? t("puzzles.due", { count }) : t("hub.puzzles.line");
    return [
      entry(fan("spanish", ["4o", "5o", "6o"]), "hub.lesson", t("hub.lesson.line"), lesson, "primary"),
      entry(medal("rules"), "home.help", t("hub.help.line"), "#/help"),
      entry(h("span.riddle"), "puzzles", puzzles, "#/puzzles"),
      entry(medal("chart"), "history", t("hub.history.line"), "#/history"),
    ];
  });

export const challengesScreen = () =>
  hub("home.challenges", () => {
    const isDone = isDailyDone();
    const daily = isDone ? "#/daily" : () => openDaily();
    const map = h("img.hub-map", { src: pageFile("decks/map.svg"), alt: "" });
    return [
      entry(
        dailyPicture(),
        "kind.daily",
        dailyNews() || t("hub.daily.line"),
        daily,
        isDone ? "plain" : "primary",
      ),
      entry(map, "kind.journey", t("hub.journey.line"), "#/journey", isDone ? "primary" : "plain"),
      entry(suitSign("spanish", "c"), "achievements.title", t("achievements.line"), "#/achievements"),
      entry(["fox", "owl"].map(avatar), "challenge.all", t("hub.tallies.line"), "#/tallies"),
    ];
  });

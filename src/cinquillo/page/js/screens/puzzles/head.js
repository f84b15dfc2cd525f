// The top of the puzzles' screen: the way home, the theme, and how the player stands.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";

/** @import {PuzzleProgress} from "../../protocol.js" */

export const THEMES = /** @type {const} */ (["opening", "blocking", "clearing", "shedding"]);

/** @param {string | null} theme */
export function head(theme) {
  // Replace the address rather than add to the history, so that Back still leaves the puzzles.
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    location.replace(`#/puzzles${target.value && `/${target.value}`}`);
  return h(
    "div.page-head",
    {},
    h("a.icon-button", { href: "#/learn", "aria-label": t("home.learn") }, icon("back")),
    h("h1", { tabindex: -1 }, t("puzzles")),
    h(
      "select.ghost",
      { "aria-label": t("puzzles.theme"), onchange },
      h("option", { value: "", selected: !theme }, t("puzzles.all")),
      THEMES.map((name) => h("option", { value: name, selected: name === theme }, t(`theme.${name}`))),
    ),
  );
}

/** @param {PuzzleProgress} progress */
export function progressLine({ grade, grades, solved, run, best_run }) {
  /** @param {string} key @param {string | number} figure */
  const entry = (key, figure) => h("div", {}, h("dt", {}, t(key)), h("dd", { key: figure }, figure));
  return h(
    "dl.solving",
    {},
    entry("puzzles.my_grade", `${grade}/${grades}`),
    entry("puzzles.solved", solved),
    entry("puzzles.run", run),
    entry("puzzles.best_run", best_run),
  );
}

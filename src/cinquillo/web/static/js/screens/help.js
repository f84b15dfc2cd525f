// How to play, with pictures.

import { spread } from "../cards/faces.js";
import { store } from "../store.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { t } from "../ui/words.js";
import { openTable } from "./shared/opening.js";
import { gameLabel } from "./shared/picker.js";

/** @import {Screen} from "../store.js" */

/** Each section's picture: groups of cards, "*" marking the one to look at, and signs between them. */
const SECTIONS = {
  aim: ["1o 2o 3o 4o *5o 6o 7o 10o 11o 12o"],
  start: ["*5o"],
  turn: ["*3o 4o 5o 6o *7o", "*5e"],
  sota: ["6c *7c *10c 11c 12c"],
  pass: [],
  score: ["5", "+", "1b 2b 12c", "+", "11e", "+", "1e 12o", "= 11"],
  block: ["4b 5b", "…", "*6b"],
  home: ["10o 11c 12e 1b"],
};
const QUESTIONS = ["must_play", "two", "deck", "rigged", "bots_see", "saved", "keys"];

/** @param {string} part */
function group(part) {
  if (!/\d[oceb]/.test(part)) return h("span.operator", {}, part);
  const cards = part.split(" ");
  const codes = cards.map((card) => card.replace("*", ""));
  return spread(
    "spanish",
    codes,
    codes.filter((code, index) => cards[index] !== code),
  );
}

/** @param {string} table the one to go back to, if any @returns {Screen<null>} */
export function helpScreen(table) {
  const back = () =>
    h(
      "a.ghost.button",
      { href: table ? `#/t/${table}` : "#/" },
      icon("back"),
      t(table ? "help.back" : "menu.home"),
    );
  const draw = () =>
    h(
      "main.help",
      {},
      back(),
      h("h1", { tabindex: -1 }, t("home.help")),
      Object.entries(SECTIONS).map(([name, picture]) =>
        h(
          "section.paper",
          {},
          h("h2", {}, t(`help.${name}`)),
          h("p", {}, t(`help.${name}.text`)),
          picture.length > 0 && h("div.illustration", {}, picture.map(group)),
        ),
      ),
      h(
        "section.paper",
        {},
        h("h2", {}, t("help.games")),
        h(
          "ul.game-list",
          {},
          store.me.menu.games.map(({ game }) => h("li", {}, gameLabel(game))),
        ),
      ),
      h(
        "section.paper",
        {},
        h("h2", {}, t("help.questions")),
        QUESTIONS.map((name) => [h("h3", {}, t(`faq.${name}`)), h("p", {}, t(`faq.${name}.text`))]),
      ),
      table ? back() : button(t("home.play"), () => openTable(), "huge.primary"),
    );
  return { state: null, draw };
}

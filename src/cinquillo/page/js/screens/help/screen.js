// The How to play screen. It teaches the rules of the table it was opened from, or else the rules that the
// Play button would use.

import { backend } from "../../backend/index.js";
import { spread } from "../../cards/faces.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { knownRules, needRules } from "../shared/answers.js";
import { engineNews } from "../shared/engine.js";
import { openTable } from "../shared/opening.js";
import { houseRuleLabels } from "../shared/options.js";
import { gameLabel } from "../shared/picker.js";
import { explain } from "../shared/problems.js";
import { chaptersOf, classicChapters, isClassic } from "./chapters.js";

/** @import {Explained, State} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Chapter} from "./chapters.js" */
/** @typedef {{id: string, table: State | null, failure: unknown}} HelpState */

const QUESTIONS = ["must_play", "two", "deck", "rigged", "bots_see", "saved", "keys"];
/**
 * The kinds of table that shuffle. The others play a preset deal, so they omit the question "is it rigged?".
 */
const SHUFFLED_KINDS = ["match", "child"];

/** @param {string} id the table from which the help was opened, or "" @returns {Screen<HelpState>} */
export const helpScreen = (id) => ({
  state: { id, table: null, failure: null },
  enter(state) {
    if (!id) return;
    backend.table(id).then(
      (table) => update(state, { table: state.table ?? table }),
      (failure) => update(state, { failure }),
    );
  },
  prepare(state) {
    const game = gameOf(state);
    if (game && !isClassic(game)) needRules(game);
  },
  draw,
});

/** @param {HelpState} state */
const gameOf = ({ id, table }) => (id ? table?.rules : store.me.settings);

/** @param {HelpState} state */
function draw(state) {
  const { id } = state;
  const back = () =>
    h("a.ghost.button", { href: id ? `#/t/${id}` : "#/" }, icon("back"), t(id ? "help.back" : "menu.home"));
  const [taught, failure] = [lesson(state), state.failure ?? store.answers.rules?.error];
  return h(
    "main.help",
    {},
    back(),
    h("h1", { tabindex: -1 }, t("home.help")),
    taught
      ? [taught, id ? back() : button(t("home.play"), () => openTable(), "huge.primary")]
      : failure
        ? h("p.paper", { role: "alert" }, explain(failure))
        : engineNews(),
  );
}

/**
 * Draws the lesson. Returns null until the rules have been fetched, rather than teach another game meanwhile.
 * @param {HelpState} state
 */
function lesson(state) {
  const [game, explained, { table }] = [gameOf(state), knownRules(), state];
  const wholeMatch = table?.traits.whole_match ?? true;
  const shuffled = !table || SHUFFLED_KINDS.includes(table.kind);
  const asked = QUESTIONS.filter((name) => shuffled || name !== "rigged");
  if (game && isClassic(game))
    return [classicChapters(wholeMatch).map((each) => chapter(each, "spanish")), extras(asked)];
  if (!game || !explained) return null;
  return [
    introduction(explained),
    chaptersOf(explained, wholeMatch).map((each) => chapter(each, explained.rules.family)),
    h("p.footnote", {}, explained.sentences[explained.topics.indexOf("dagger")]),
    // The answer about two players is true only of the classic game.
    extras(asked.filter((name) => name !== "two")),
  ];
}

/** @param {Explained} explained */
function introduction(explained) {
  const own = houseRuleLabels(explained);
  return h(
    "div.taught-game",
    {},
    h("h2", {}, t(`game.${explained.rules.game}`)),
    own.length > 0 && h("p", {}, h("strong", {}, t("home.house_rules")), " ", own.join(" · ")),
  );
}

/** @param {Chapter} taught @param {string} family */
function chapter({ title, texts, picture }, family) {
  /** @param {string} part */
  function group(part) {
    if (!/\w[a-z]/.test(part)) return h("span.operator", {}, part);
    const cards = part.split(" ");
    const codes = cards.map((card) => card.replace("*", ""));
    return spread(
      family,
      codes,
      codes.filter((code, index) => cards[index] !== code),
    );
  }
  return h(
    "section.paper.chapter",
    {},
    h("h2", {}, title),
    texts.map((text) => h("p", {}, text)),
    picture.length > 0 && h("div.illustration", {}, picture.map(group)),
  );
}

/** @param {string[]} questions */
const extras = (questions) => [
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
    questions.map((name) => [h("h3", {}, t(`faq.${name}`)), h("p", {}, t(`faq.${name}.text`))]),
  ),
];

// The chapters of How to play. Classic Cinquillo has a lesson written for it, and any other rules use the
// rulebook's sentences.

import { t } from "../../ui/words.js";
import { ruleSentences } from "../shared/rule_topics.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {Explained} from "../../protocol.js" */

/**
 * @typedef {object} Chapter
 * @property {string} title
 * @property {string[]} texts
 * @property {string[]} picture each item is a group of card codes, or a sign to print between groups. A "*" before a card raises it
 */

const CLASSIC_PICTURES = {
  aim: ["1o 2o 3o 4o *5o 6o 7o 10o 11o 12o"],
  start: ["*5o"],
  turn: ["*3o 4o 5o 6o *7o", "*5e"],
  sota: ["6c *7c *10c 11c 12c"],
  pass: [],
  score: ["5", "+", "1b 2b 12c", "+", "11e", "+", "1e 12o", "= 11"],
  block: ["4b 5b", "…", "*6b"],
  home: ["10o 11c 12e 1b"],
};

/**
 * Whether the classic lesson applies. That lesson is true only of the classic game for four players with no
 * house rules.
 * @param {Game} chosen
 */
export const isClassic = ({ game, house }) =>
  game === "classic" &&
  Object.entries(house).every(([rule, value]) => value === null || (rule === "players" && value === 4));

/** @param {boolean} wholeMatch @returns {Chapter[]} */
export const classicChapters = (wholeMatch) =>
  Object.entries(CLASSIC_PICTURES).map(([name, picture]) => {
    const ending = name === "score" ? [t(wholeMatch ? "help.match.text" : "menu.rules.one_round")] : [];
    return { title: t(`help.${name}`), texts: [t(`help.${name}.text`), ...ending], picture };
  });

/** @param {Explained} explained @param {boolean} wholeMatch @returns {Chapter[]} */
export function chaptersOf(explained, wholeMatch) {
  const [sentences, pictures] = [ruleSentences(explained, wholeMatch), picturesOf(explained)];
  const about = (/** @type {string[]} */ ...topics) =>
    sentences.filter(({ topic }) => topics.includes(topic)).map(({ text }) => text);
  /** @param {string} title @param {string[]} texts @param {string[]} [picture] */
  const chapter = (title, texts, picture = []) => ({ title: t(title), texts, picture });
  return [
    chapter("help.aim", about("aim"), pictures.row),
    chapter("help.deal", about("deal", "dealer")),
    chapter("help.auction", about("auction"), pictures.anchors),
    chapter("help.who_starts", about("start"), pictures.start),
    chapter("help.turn", [...about("turn"), t("help.turn.marked")], pictures.turn),
    chapter("help.pass", about("pass")),
    chapter("help.score", about("score")),
    chapter("help.match", about("match")),
    // Where cards may be skipped, holding one back blocks nobody, so the chapter on blocking is left out.
    chapter("help.block", explained.rules.skips ? [] : [t("help.block.any")], pictures.block),
  ].filter(({ texts }) => texts.length > 0);
}

/**
 * Builds the chapters' pictures from these rules' deck and anchor (the rank that opens a suit).
 * @param {Explained} explained
 */
function picturesOf({ rules: { ranks, suits, skips }, values }) {
  const fixed = ranks.indexOf(String(values.anchor));
  // When the leader chooses the anchor, any rank will do for an example.
  const anchor = fixed < 0 ? Math.floor(ranks.length / 2) : fixed;
  /**
   * The cards of a suit at the given distances from the anchor. Distances past the end of the suit are
   * dropped.
   * @param {number} suit @param {number[]} steps
   */
  const cards = (suit, ...steps) =>
    steps.flatMap((step) => (ranks[anchor + step] ? `${ranks[anchor + step]}${suits[suit]}` : []));
  const raised = (/** @type {string[]} */ some) => some.map((card) => `*${card}`);
  const anchors = [...suits].map((_, suit) => cards(suit, 0).join());
  const opening = anchors.find((card) => card === values.opening);
  const [below, above] = [
    raised(cards(0, ...(skips ? [-3, -2] : [-2]))),
    raised(cards(0, ...(skips ? [2, 3] : [2]))),
  ];
  const outwards = anchor < ranks.length - 2 ? 1 : -1;
  return {
    row: [ranks.map((rank, index) => `${index === fixed ? "*" : ""}${rank}${suits[0]}`).join(" ")],
    anchors: [anchors.join(" ")],
    start: fixed < 0 ? [] : [raised(opening ? [opening] : anchors).join(" ")],
    turn: [[...below, ...cards(0, -1, 0, 1), ...above].join(" "), ...raised(cards(2, 0))],
    block: [cards(3, 0).join(), "…", ...raised(cards(3, outwards))],
  };
}

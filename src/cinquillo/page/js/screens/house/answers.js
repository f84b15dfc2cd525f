// Draws the picture and caption of each answer in the "How do you play at home?" dialog.

import { fan } from "../../cards/faces.js";
import { rankName, rankOf, theCard } from "../../cards/names.js";
import { captioned } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";

/** @import {HomeAnswer, Explained} from "../../protocol.js" */

/** @type {Record<string, [string, string[]]>} */
const DECKS = {
  spanish40: ["spanish", ["6o", "7o", "10o"]],
  spanish48: ["spanish", ["7c", "8c", "9c"]],
  numbers40: ["numbers", ["8e", "9e", "10e"]],
  french52: ["french", ["Ah", "2h", "3h"]],
  french32: ["french", ["7s", "8s", "9s"]],
};

/** @param {number} x @param {number} y */
const chip = (x, y) => `M${x - 15} ${y}v5a15 6 0 0030 0v-5a15 6 0 00-30 0a15 6 0 0030 0`;
/** @param {number} x @param {number} from @param {number} count */
const pile = (x, from, count) => Array.from({ length: count }, (_, index) => chip(x, from - 7 * index));

/**
 * Each drawing is a list of [colour, SVG path] shapes, in a box of 100 by 70.
 * @type {Record<string, [string, string][]>}
 */
const DRAWINGS = {
  wins: [
    ["cream", "M17 8h66v54H17z"],
    ["pen", "M32 20v30M44 20v30M56 20v30M68 20v30M25 44l50-18"],
  ],
  chips: [
    ...pile(34, 46, 5).map((d) => /** @type {[string, string]} */ (["gold", d])),
    ...pile(65, 53, 3).map((d) => /** @type {[string, string]} */ (["red", d])),
  ],
  places: [
    ["cream", "M8 30h28v34H8zM64 38h28v26H64z"],
    ["gold", "M36 12h28v52H36z"],
    ["pen", "M46 26l5-4v18M17 43c1-6 10-5 10 0c0 4-7 7-10 12h11M73 45h9l-5 5c8 0 6 11-4 7"],
  ],
  target: [
    ["gold", "M28 5h5v60h-5z"],
    ["cream", "M33 8h48v33H33z"],
    ["ink", "M33 8h12v11H33zM57 8h12v11H57zM45 19h12v11H45zM69 19h12v11H69zM33 30h12v11H33zM57 30h12v11H57z"],
  ],
  winner: [["gold", "M24 20l14 14l12-22l12 22l14-14l-6 38H30z"]],
  round: [["arrow", "M60 23a15.500 15.500 0 105.500 12M60 23l-1-8M60 23l-8 1"]],
};

/** @param {string} name @param {boolean} [mirrored] */
const drawing = (name, mirrored = false) =>
  h(
    "svg.drawing",
    { viewBox: "0 0 100 70", ".mirrored": mirrored },
    DRAWINGS[name]?.map(([colour, d]) => h(`path.${colour}`, { d })),
  );

/** @param {Explained} explained @param {string} question @param {HomeAnswer} answer */
function picture({ rules, choices }, question, { name, house }) {
  const [family, suit] = [rules.family, rules.suits[1]];
  const signed = (/** @type {string} */ sign, /** @type {string[]} */ cards) => [
    h("b", {}, sign),
    fan(family, cards),
  ];
  if (question === "cards") return fan(...(DECKS[name] ?? ["spanish", []]));
  if (question === "direction")
    return h(
      "span.circle",
      {},
      drawing("round", name !== "clockwise"),
      ["fox", "owl", "cat", "bear"].map(avatar),
    );
  if (name === "holder") return fan(family, [String(house.opening)]);
  if (name === "any") return fan(family, (choices.opening ?? []).slice(0, 4).map(String));
  if (name === "points") return signed("+", ["back", "back"]);
  if (name === "penalty")
    return signed(
      "−",
      rules.ranks.slice(-2).map((rank) => rank + suit),
    );
  if (name === "rounds") return fan(family, ["back", "back", "back"]);
  return name === "one" ? fan(family, ["back"]) : drawing(name);
}

/** @param {Explained} explained @param {string} question @param {HomeAnswer} answer @param {string} [line] a caption to use instead of the answer's usual one */
export function answerTile(explained, question, answer, line) {
  const { family } = explained.rules;
  const [key, anchor] = [`ask.${question}.${answer.name}`, String(explained.choices.opening?.[0])];
  const params = {
    card: answer.name === "holder" && theCard(family, String(answer.house.opening)),
    rank: rankName(family, rankOf(anchor)),
  };
  return [
    h("span.answer-picture", { "aria-hidden": true }, picture(explained, question, answer)),
    captioned(t(key, params), line || t(`${key}.line`, params)),
  ];
}

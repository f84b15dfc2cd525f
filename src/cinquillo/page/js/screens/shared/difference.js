// Explains why one card is better than another: in words, as a list of figures, and as marks on the board.

import { cardFace } from "../../cards/faces.js";
import { cardName, isCard, moveName, rankOf } from "../../cards/names.js";
import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { figureOf, measureOf } from "./coach.js";
import { coded } from "./problems.js";

/** @import {Difference, Effect, Option} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

/** @type {[keyof Effect, string][]} */
const KINDS = [
  ["frees", "unlock"],
  ["locked", "lock"],
  ["clears", "cards"],
  ["kills", "close"],
];

/** @param {Difference} difference the `difference` field of the worse option @param {string} family */
export function differenceText({ code, better, worse }, family) {
  const said = [better, worse].map((side) => coded(`count.${side.code}`, side.params, family));
  if (`difference.${code}` in store.texts) said.push(coded(`difference.${code}`, better.params, family));
  return said.join(" ");
}

/**
 * An option's effect, for comparison with another option. Of the cards that stay locked, only those that the
 * other option would free are kept, since the rest are the same for both.
 * @param {Option} option @param {Option} other @returns {Effect}
 */
const against = ({ effect }, other) => ({
  ...effect,
  locked: effect.locked.filter((card) => other.effect.frees.includes(card)),
});

/**
 * The marks to draw on the board to show what playing `option` does, compared with playing `other`.
 * @param {Option} option @param {Option} other @param {string} family
 */
export function effectMarks(option, other, family) {
  const effect = against(option, other);
  /** @type {Record<string, Child>} */
  const marks = { [option.move]: cardFace(family, option.move) };
  for (const [kind, sign] of KINDS)
    for (const card of effect[kind]) marks[card] = h(`span.effect.${kind}`, {}, rankOf(card), icon(sign));
  return marks;
}

/**
 * Draws the legend for the marks of `effectMarks`, to go under the board.
 * @param {Option} option @param {Option} other @param {string} family
 */
export function effectKey(option, other, family) {
  const effect = against(option, other);
  const entries = KINDS.filter(([kind]) => effect[kind].length > 0).map(([kind, sign]) => {
    const label = listOf(effect[kind].map((card) => cardName(family, card)));
    const sample = h(`span.effect.${kind}`, { role: "img", "aria-label": label }, icon(sign));
    return h("li", { key: kind }, sample, t(`effect.${kind}`));
  });
  return h("ul.effect-key", {}, entries);
}

/**
 * Every option with its figure, under the figure's name.
 * @param {Option[]} options the options, best first
 * @param {string} family
 * @param {{shown: string, show: (move: string) => unknown, notes?: Record<string, string>}} picking `notes` holds a caption for each move that has one
 */
export function optionList(options, family, { shown, show, notes = {} }) {
  if (options.length === 0) return null;
  const buttons = options.map((option) =>
    h(
      "button",
      {
        type: "button",
        key: option.move,
        "aria-pressed": option.move === shown,
        onclick: () => show(option.move),
      },
      isCard(option.move)
        ? h(
            "span",
            { role: "img", "aria-label": cardName(family, option.move) },
            cardFace(family, option.move),
          )
        : h("span.call", {}, moveName(family, option.move)),
      h("span", {}, h("strong", {}, figureOf(option)), h("small", {}, notes[option.move])),
    ),
  );
  return [
    h("p.measure", {}, measureOf(options)),
    h("div.options-list", { ".enlarged": store.me.settings.large_cards }, buttons),
  ];
}

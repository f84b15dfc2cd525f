// The rulebook's sentences, as they apply at one table.

import { t } from "../../ui/words.js";

/** @import {Explained} from "../../protocol.js" */

/**
 * Pairs each sentence of the rules with its topic. A table that plays a single round omits the sentences
 * about winning the match and passing the deal.
 * @param {Explained} explained
 * @param {boolean} wholeMatch
 */
export function ruleSentences({ sentences, topics }, wholeMatch) {
  const all = sentences.map((text, index) => ({ text, topic: topics[index] ?? "" }));
  if (wholeMatch) return all;
  const oneRound = { text: t("menu.rules.one_round"), topic: "aim" };
  return [oneRound, ...all.filter(({ topic }) => topic !== "match" && topic !== "dealer")];
}

// Fetches the data that a screen needs in order to draw. A screen calls `need` in its `prepare`, and its
// `draw` reads the result from `store.answers`.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { language } from "../../ui/words.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {Explained} from "../../protocol.js" */

const RETRY_AFTER_MS = 30000;

/**
 * Calls `ask` and puts its result in `store.answers[name]`. The call is repeated only when `about` changes,
 * or a while after it failed.
 * @param {string} name
 * @param {unknown} about
 * @param {(wanted: () => boolean) => Promise<unknown>} ask
 */
export function need(name, about, ask) {
  const key = JSON.stringify(about);
  if (store.answers[name]?.key === key) return;
  /** @type {(typeof store.answers)[string]} */
  const answer = { key };
  store.answers[name] = answer;
  ask(() => store.answers[name] === answer).then(
    (value) => update(answer, { value }),
    (error) => {
      update(answer, { error });
      setTimeout(() => update(answer, { key: "" }), RETRY_AFTER_MS);
    },
  );
}

/** @param {Game} chosen */
export const needRules = ({ game, house }) =>
  need("rules", [game, house, language()], () => backend.explainRules({ game, house, lang: language() }));

/** @returns {Explained | undefined} */
export const knownRules = () => store.answers.rules?.value;

/** Draws the rules as a list of sentences. The list is empty until they have been fetched. */
export const ruleList = (explained = knownRules()) =>
  h(
    "ul.rules",
    {},
    explained?.sentences.map((sentence) => h("li", {}, sentence)),
  );

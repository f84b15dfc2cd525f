// The texts that say what a table is played for.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { dayName, today } from "../shared/days.js";
import { resultInWords } from "../shared/totals.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing} from "./state.js" */

/** @param {State} state */
export const kindName = ({ kind, daily }) =>
  daily && daily.day !== today()
    ? t("daily.of", { day: dayName(daily.day, "short_day") })
    : t(`kind.${kind}`);

/**
 * Draws the note that introduces a challenge, a daily deal or a match among strangers. The note is shown until
 * the player lays a card.
 * @param {Playing} state
 */
export function briefing(state) {
  const { daily, challenger, match, you } = state;
  const begun = match.history.some(([seat, move]) => seat === you.seat && match.table.includes(move));
  const isFirstAmongStrangers = state.traits.strangers && match.round_number === 1;
  if (begun || match.result || !(daily || challenger || isFirstAmongStrangers)) return null;
  const [title, text] = isFirstAmongStrangers
    ? [null, t(you.rated ? "room.rated" : "room.friendly")]
    : daily
      ? [null, t(daily.first_try ? "daily.first_try" : "daily.practice")]
      : [
          t("challenge.from", { name: challengerName(state) }),
          t("challenge.to_beat", { result: resultToBeat(state) }),
        ];
  return h("p.tip", { key: "briefing", role: "status" }, title && [h("strong", {}, title), " "], text);
}

/** @param {State} state */
export function challengeResult(state) {
  const [name, how] = [challengerName(state), state.to_beat?.you];
  return (
    how &&
    h(
      "p.lesson",
      {},
      t(`challenge.${how}`, { name }),
      " ",
      t("challenge.theirs", { result: resultToBeat(state) }),
    )
  );
}

/** @param {State} state */
const challengerName = ({ challenger }) => challenger?.name || t("challenge.someone");

/** @param {State} state */
const resultToBeat = ({ challenger, to_beat, rules }) =>
  resultInWords(rules, { won: false, score: null, ...to_beat, left: challenger?.left ?? 0 });

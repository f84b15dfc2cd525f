// At leisure: shows a returning player what they missed, and tells the table once they have seen it.

import { cardFace } from "../../cards/faces.js";
import { isCard, moveName, moveSentence, nameAt } from "../../cards/names.js";
import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, t, withSign } from "../../ui/words.js";
import { totalInWords } from "../shared/totals.js";
import { carryOut } from "./commands.js";
import { playerAt, showsScore, soleSeat } from "./facts.js";
import { whoWon } from "./result.js";
import { sides } from "./standings.js";

/** @import {Missed} from "../../protocol.js" */
/** @import {Playing, Table} from "./state.js" */

const TITLE = "leisure.missed";

/** Called after each drawing of a match at leisure. @param {Table} table @param {Playing} state */
export function catchUp(table, state) {
  if (document.hidden || store.dialogs.length > 0) return;
  const { behind } = table;
  table.behind = false;
  if (state.you.missed.length === 0) return;
  if (behind) return openMissed(table, state);
  // The computer's moves are acknowledged together, with the last of them.
  if (table.acknowledged === state.step || state.seats[state.match.turn ?? -1]?.level) return;
  table.acknowledged = state.step;
  // If this is lost, the same moves are merely shown again.
  carryOut(table, { type: "seen", step: state.step }).catch(() => {});
}

/** @param {Table} table @param {Playing} state */
function openMissed(table, state) {
  let shown = state;
  function body() {
    // Moves that are made while the dialog is open join it. It is not emptied by the player's other device.
    const { match, you } = table.state;
    if (match && you.missed.length > 0) shown = { ...table.state, match };
    const { missed, seats } = shown.you;
    return [
      missed.map((round) => missedRound(shown, round)),
      missed.some(({ moves }) => moves.some(([seat]) => seats.includes(seat))) &&
        h("p.made-for-you", {}, t("leisure.made_for_you")),
    ];
  }
  openDialog(TITLE, body, (close) => button(t("leisure.to_table"), close, "primary"));
}

/** @param {Playing} state @param {Missed} round */
const missedRound = (state, round) =>
  h(
    "section.missed-round",
    { key: round.round_number },
    showsScore(state) && h("h3", {}, t("round", { number: round.round_number })),
    // The result comes first, since the moves may fill the screen. That of the round which is still on the
    // table has its own panel, behind this dialog.
    round.round_number < state.match.round_number && missedResult(state, round),
    h(
      "ol.missed-moves",
      {},
      round.moves.map(([seat, move]) => missedMove(state, seat, move)),
    ),
  );

/** @param {Playing} state @param {number} seat @param {string} move */
function missedMove(state, seat, move) {
  const { family } = state.rules;
  const mine = state.you.seats.includes(seat);
  const sentence = moveSentence(family, seat === soleSeat(state) ? null : nameAt(state, seat), move);
  return h(
    "li",
    { ".mine": mine },
    h("span.unseen", {}, sentence, mine && ` ${t("leisure.for_you")}`),
    h(
      "span.shown",
      { "aria-hidden": true },
      isCard(move)
        ? cardFace(family, move)
        : h("span.no-card", {}, move === "pass" ? t("seat.passed") : moveName(family, move)),
      avatar(playerAt(state, seat).avatar),
      h("bdi", {}, nameAt(state, seat)),
    ),
  );
}

/** @param {Playing} state @param {Missed} round */
function missedResult(state, { winners, scores, totals }) {
  const line = (/** @type {number[]} */ side) => {
    const [seat = 0] = side;
    const score = scores[seat] ?? null;
    return h(
      "li",
      {},
      h("bdi", {}, listOf(side.map((each) => nameAt(state, each)))),
      h("b", {}, score === null ? t("seat.out") : withSign(score)),
      h("span", {}, `${totalInWords(state.rules, totals[seat] ?? 0)} ${t("result.in_all")}`),
    );
  };
  return h(
    "div.missed-result",
    {},
    h("p", {}, icon("crown"), whoWon(state, "result.round_won", winners)),
    h("ul", {}, sides(state).map(line)),
  );
}

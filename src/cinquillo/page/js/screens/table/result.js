// The end of a round or a match: who won, the standings and what comes next.

import { confetti } from "../../cards/faces.js";
import { nameAt } from "../../cards/names.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { playerAt, showsScore, soleSeat } from "./facts.js";
import { rewards, whatNext } from "./next.js";
import { openSheet } from "./sheet.js";
import { standings } from "./standings.js";

/** @import {Playing, Table} from "./state.js" */

/** @param {Playing} state */
const winnersOf = ({ match }) => (match.winners.length > 0 ? match.winners : (match.result?.winners ?? []));

/** @param {Playing} state */
export const verdict = (state) =>
  whoWon(state, state.match.winners.length > 0 ? "result.match_won" : "result.round_won", winnersOf(state));

/** @param {Playing} state @param {string} key @param {number[]} winners */
export function whoWon(state, key, winners) {
  const others = winners.filter((seat) => seat !== soleSeat(state));
  const names = listOf(others.map((seat) => nameAt(state, seat)));
  if (others.length === winners.length) return t(key, { names, count: others.length });
  return t(others.length > 0 ? `${key}.with` : `${key}.you`, { names });
}

/** @param {Table} table @param {Playing} state */
export function resultPanel(table, state) {
  const { result } = state.match;
  if (!result) return null;
  const final = state.match.winners.length > 0;
  const portraits = winnersOf(state).map((seat) =>
    h("span.portrait", {}, final && icon("crown"), avatar(playerAt(state, seat).avatar)),
  );
  return h(
    "section.result",
    { ".final": final, ".packed": state.seats.length > 5, "aria-labelledby": "verdict" },
    (final || result.winners.some((seat) => state.you.seats.includes(seat))) &&
      confetti(state.rules, final ? 28 : 12),
    h(
      "div.paper",
      {},
      h(
        "div.verdict",
        {},
        h("div.winners", {}, portraits),
        h("h2", { id: "verdict", tabindex: -1 }, verdict(state)),
        showsScore(state) &&
          state.traits.whole_match &&
          !table.tv &&
          button([icon("sheet"), t("result.sheet")], () => openSheet(state, result), "open-sheet"),
      ),
      h(
        "div.reckoning",
        { tabindex: 0, role: "group", "aria-label": t("result.standings") },
        rewards(),
        standings(state, result, winnersOf(state)),
        final && (state.code || state.one_device) && tally(state),
      ),
      whatNext(table, state),
    ),
  );
}

/** @param {Playing} state */
function tally(state) {
  const wins = state.seats.map((player, seat) => [
    seat > 0 && " · ",
    h("bdi", {}, player?.name),
    `\u00a0${player?.wins}`,
  ]);
  return h("p.tally", {}, h("strong", {}, t("result.tally")), " ", wins);
}

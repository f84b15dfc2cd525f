// The end of a round or a match: the cards left, the sums, the score sheet and what comes next.

import { spread } from "../../cards/faces.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { nameAt, playerAt, showsScore, signed, soleSeat } from "./facts.js";
import { whatNext } from "./next.js";
import { teamBadge } from "./seats.js";

/** @import {Result} from "../../protocol.js" */
/** @import {Playing, Table} from "./state.js" */

const TV_ROUNDS = 8;

/** @param {Playing} state */
const winnersOf = ({ match }) => (match.winners.length > 0 ? match.winners : (match.result?.winners ?? []));

/** @param {Playing} state */
export function verdict(state) {
  const key = state.match.winners.length > 0 ? "result.match_won" : "result.round_won";
  const winners = winnersOf(state);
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
    final && confetti(),
    h(
      "div.paper",
      {},
      h(
        "div.verdict",
        {},
        h("div.winners", {}, portraits),
        h("h2", { id: "verdict", tabindex: -1 }, verdict(state)),
      ),
      h(
        "div.reckoning",
        { tabindex: 0, role: "group", "aria-label": t("result.sheet") },
        h(
          "ul.leftovers",
          {},
          state.seats.map((_, seat) => leftover(state, result, seat)),
        ),
        showsScore(state) && state.traits.whole_match && sheet(state, result, table.tv),
        final && state.code && tally(state),
      ),
      whatNext(table, state),
    ),
  );
}

export function confetti() {
  const pieces = Array.from({ length: 24 }, (_, n) =>
    h("span", { style: `--n: ${n}; --lag: ${(n * 7) % 11}` }),
  );
  return h("div.confetti", {}, pieces);
}

/** "5 + 3 + 1 + 2 = 11". @param {Result} result @param {number} seat */
function spelled({ terms, shared_by, scores }, seat) {
  const parts = (terms[seat] ?? []).filter(Boolean);
  const sum =
    signed(parts[0] ?? 0) +
    parts
      .slice(1)
      .map((term) => ` ${term < 0 ? "−" : "+"} ${Math.abs(term)}`)
      .join("");
  const working =
    shared_by > 1 && parts.length > 0 ? `(${sum}) ÷ ${shared_by} = ` : parts.length > 1 ? `${sum} = ` : "";
  return h("span.sum", {}, working, h("strong", {}, signed(scores[seat] ?? 0)));
}

/** @param {Playing} state @param {Result} result @param {number} seat */
function leftover(state, result, seat) {
  const { family } = state.rules;
  const cards = result.hands[seat] ?? [];
  const won = result.winners.includes(seat);
  if (cards.length === 0 && !won) return null;
  return h(
    "li",
    { ".won": won },
    h("span.portrait", {}, avatar(playerAt(state, seat).avatar), teamBadge(state, seat)),
    h(
      "bdi.name",
      {},
      nameAt(state, seat),
      state.match.eliminated.includes(seat) && h("small", {}, t("seat.out")),
    ),
    cards.length > 0 && spread(family, cards),
    showsScore(state) && (won || result.scores[seat] !== 0) && spelled(result, seat),
  );
}

/** @param {Playing} state @param {Result} result @param {boolean} tv which nobody can scroll */
function sheet(state, result, tv) {
  // Partners score alike, so a team needs one column.
  const columns = state.rules.teams ? [0, 1] : state.seats.map((_, seat) => seat);
  const heading = (/** @type {number} */ seat) =>
    state.rules.teams
      ? t(seat ? "team.b" : "team.a")
      : [avatar(playerAt(state, seat).avatar), h("bdi", {}, nameAt(state, seat))];
  /** @param {string | number} label @param {(number | null)[]} scores */
  const line = (label, scores) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      columns.map((seat) => h("td", {}, scores[seat] === null ? "–" : signed(scores[seat] ?? 0))),
    );
  return h(
    "table.sheet",
    { "aria-label": t("result.sheet"), ".many": columns.length > 5 },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, t("result.round")),
        columns.map((seat) => h("th", { scope: "col" }, heading(seat))),
      ),
    ),
    h(
      "tbody",
      {},
      result.sheet
        .map((scores, index) => line(state.match.round_number - result.sheet.length + index + 1, scores))
        .slice(tv ? -TV_ROUNDS : 0),
    ),
    h("tfoot", {}, line(t("result.total"), state.match.totals)),
  );
}

/** @param {Playing} state */
function tally(state) {
  const wins = state.seats.map((player) => `${player?.name} ${player?.wins}`);
  return h("p.tally", {}, h("strong", {}, t("result.tally")), " ", wins.join(" · "));
}

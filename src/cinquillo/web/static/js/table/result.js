// The end of a round or a match: the cards left, the sums, the score sheet and what comes next.

import { avatar, cardFace, icon } from "../art.js";
import { h } from "../dom.js";
import { button } from "../page.js";
import { cardName, listOf, t } from "../words.js";
import { isHost, nameAt, playerAt, playerById, showsScore, signed, soleSeat } from "./facts.js";
import { openSeatAsk } from "./joining.js";
import { teamBadge } from "./seats.js";
import { secondsLeft } from "./turn.js";

/** @import {Playing, Result} from "../types.js" */
/** @import {Table} from "./screen.js" */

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
    final &&
      h(
        "div.confetti",
        {},
        Array.from({ length: 24 }, (_, n) => h("span", { style: `--n: ${n}; --lag: ${(n * 7) % 11}` })),
      ),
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
        showsScore(state) && sheet(state, result),
        final && state.code && tally(state),
      ),
      h(
        "div.next",
        {},
        final ? afterMatch(table, state) : afterRound(table, state),
        state.you.seats.length === 0 && !table.tv && button(t("join.take_seat"), () => openSeatAsk(table)),
      ),
    ),
  );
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
  const label = listOf(cards.map((card) => cardName(family, card)));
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
    cards.length > 0 &&
      h(
        "span.spread",
        { role: "img", "aria-label": label },
        cards.map((card) => h("span", {}, cardFace(family, card))),
      ),
    showsScore(state) && (won || result.scores[seat] !== 0) && spelled(result, seat),
  );
}

/** Null for a round that a seat sat out, where a 0 would read as a win. @param {Playing} state @param {Result} result */
function roundsPlayed({ rules }, { sheet }) {
  const limit = rules.scoring === "penalty" ? Number(rules.target) : Number.POSITIVE_INFINITY;
  /** @type {number[]} */
  const totals = [];
  return sheet.map((scores) =>
    scores.map((score, seat) => {
      const before = totals[seat] ?? 0;
      totals[seat] = before + score;
      return before > limit ? null : score;
    }),
  );
}

/** @param {Playing} state @param {Result} result */
function sheet(state, result) {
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
      roundsPlayed(state, result).map((scores, index) => line(index + 1, scores)),
    ),
    h("tfoot", {}, line(t("result.total"), state.match.totals)),
  );
}

/** @param {Playing} state */
function tally(state) {
  const wins = state.seats.map((player) => `${player?.name} ${player?.wins}`);
  return h("p.tally", {}, h("strong", {}, t("result.tally")), " ", wins.join(" · "));
}

/** @param {Table} table @param {Playing} state */
function afterRound(table, state) {
  const { you, step } = state;
  const left = secondsLeft(table);
  const ready = you.seats.every((seat) => playerAt(state, seat).ready);
  return [
    left !== null && h("p", {}, t("result.dealing_in", { count: left })),
    you.can_skip && button(t("action.skip"), () => table.send({ type: "skip", step }), "skip.plain"),
    !ready &&
      button(
        t(you.can_skip ? "action.watch" : "action.next_round"),
        () => table.send({ type: "ready", step }),
        "primary",
      ),
  ];
}

/** @param {Table} table @param {Playing} state */
function afterMatch(table, state) {
  const { step, code } = state;
  if (!isHost(state))
    return h("p", {}, t("lobby.waiting", { name: playerById(state, state.host)?.name ?? "…" }));
  return [
    code
      ? button(t("action.rearrange"), () => table.send({ type: "end_match", step }))
      : h("a.plain.button", { href: "#/" }, t("menu.home")),
    button(
      t(code ? "action.rematch" : "action.play_again"),
      () => table.send({ type: "deal", step }),
      "primary",
    ),
  ];
}

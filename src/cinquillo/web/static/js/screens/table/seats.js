// The players around the table.

import { cardFace, suitSign } from "../../cards/faces.js";
import { bidOf, cardName, isCard, rankOf, suitOf } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { nameAt, playerAt, showsScore, signed, soleSeat, teamOf } from "./facts.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing} from "./state.js" */

const BACKS_SHOWN = 13;

/** Everyone but me, as I would see them from my chair. @param {Playing} state */
export function rivals(state) {
  const mine = soleSeat(state);
  const count = state.seats.length;
  const order = state.seats
    .map((_, step) => ((mine ?? -1) + 1 + step) % count)
    .filter((seat) => seat !== mine);
  if (state.rules.direction === "anticlockwise") order.reverse();
  const side = order.length < 2 ? 0 : order.length < 5 ? 1 : 2;
  const groups = {
    left: order.slice(0, side),
    top: order.slice(side, order.length - side),
    right: order.slice(order.length - side),
  };
  return h(
    "section.rivals",
    { "aria-label": t("table.players"), ".many": order.length > 3 },
    Object.entries(groups).map(([name, seats]) =>
      h(
        `div.${name}`,
        {},
        seats.map((seat) => seatChip(state, seat)),
      ),
    ),
  );
}

/** @param {State} state @param {number} seat */
export function teamBadge(state, seat) {
  const team = teamOf(state, seat);
  return (
    team && h(`span.team.team-${team}`, { role: "img", "aria-label": t(`team.${team}`) }, team.toUpperCase())
  );
}

/** @param {Playing} state @param {number} seat */
export function seatChip(state, seat) {
  const { match, rules } = state;
  const player = playerAt(state, seat);
  const mine = soleSeat(state);
  const held = match.hand_sizes[seat] ?? 0;
  const out = match.eliminated.includes(seat) && !match.result;
  const partner =
    rules.teams && mine !== null && seat !== mine && teamOf(state, seat) === teamOf(state, mine);
  const mark = player.covered ? "covered" : player.away ? "away" : null;
  const total = match.totals[seat] ?? 0;
  return h(
    "div.seat",
    {
      key: seat,
      "data-seat": seat,
      role: "group",
      "aria-label": nameAt(state, seat),
      ".to-move": match.turn === seat,
      ".out": out,
      ".partner": partner,
    },
    h(
      "span.portrait",
      {},
      avatar(player.avatar),
      teamBadge(state, seat),
      mark &&
        h(
          "span.mark",
          { role: "img", "aria-label": t(`seat.${mark}`), title: t(`seat.${mark}`) },
          icon(player.covered ? "robot" : "away"),
        ),
    ),
    h("bdi.name", {}, nameAt(state, seat)),
    partner && h("span.partner-tag", {}, t("seat.partner")),
    !partner && state.you.vacated.includes(player.id) && h("span.partner-tag", {}, t("seat.yours")),
    h(
      "span.figures",
      {},
      !out && figure("held", cardFace(rules.family, "back"), held, t("cards", { count: held })),
      showsScore(state) && figure("total", icon("star"), signed(total), t("seat.total", { count: total })),
    ),
    out ? h("span.said", {}, t("seat.out")) : lastMove(state, seat),
    h(
      "span.backs",
      {},
      Array.from({ length: Math.min(held, BACKS_SHOWN) }, () => h("span")),
    ),
  );
}

/** @param {string} kind @param {Element} picture @param {string | number} value @param {string} label */
function figure(kind, picture, value, label) {
  return h(`span.${kind}`, { role: "img", "aria-label": label, title: label }, picture, value);
}

/** @param {Playing} state @param {number} seat */
function lastMove({ match, rules }, seat) {
  const move = match.history.filter(([mover]) => mover === seat).pop()?.[1];
  if (!move) return h("span.said.nothing");
  if (move === "pass") return h("span.said.passed", {}, t("action.pass"));
  if (!isCard(move)) return h("span.said", {}, t("seat.bid", { amount: bidOf(move) }));
  return h(
    "span.said",
    { role: "img", "aria-label": t("seat.last", { name: cardName(rules.family, move) }) },
    rankOf(move),
    suitSign(rules.family, suitOf(move)),
  );
}

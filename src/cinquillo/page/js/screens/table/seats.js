// The players around the table.

import { backs, suitSign } from "../../cards/faces.js";
import { cardName, isCard, nameAt, rankOf, suitOf } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { signed, t } from "../../ui/words.js";
import { totalInWords } from "../shared/totals.js";
import { playerAt, showsScore, soleSeat, teamOf } from "./facts.js";

/** @import {State} from "../../protocol.js" */
/** @import {Playing, Table} from "./state.js" */

const BACKS_SHOWN = 13;

/**
 * Draws the other players around the table, where they would sit as seen from this player's chair.
 * @param {Table} table @param {Playing} state
 */
export function rivals(table, state) {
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
    { "aria-label": t("table.players"), ".many": order.length > 3, ".packed": order.length > 5 },
    Object.entries(groups).map(([name, seats]) =>
      h(
        `div.${name}`,
        {},
        seats.map((seat) => seatAt(table, state, seat)),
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

/** @param {Table} table @param {Playing} state @param {number} seat */
export function seatAt(table, state, seat) {
  const { match, rules } = state;
  const player = playerAt(state, seat);
  const mine = soleSeat(state);
  const held = match.hand_sizes[seat] ?? 0;
  const out = match.eliminated.includes(seat) && !match.result;
  const partner =
    rules.teams && mine !== null && seat !== mine && teamOf(state, seat) === teamOf(state, mine);
  const isRobot = state.traits.strangers && player.level;
  const mark = isRobot ? "bot" : player.covered ? "covered" : player.away ? "away" : null;
  const markName = mark && t(`seat.${mark}`, { level: isRobot && t(`level.${player.level}`) });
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
          { role: "img", "aria-label": markName, title: markName },
          icon(mark === "away" ? "away" : "robot"),
        ),
    ),
    seat !== mine && backs(Math.min(held, BACKS_SHOWN)),
    h(
      "span.plate",
      {},
      h("bdi.name", { title: nameAt(state, seat) }, nameAt(state, seat)),
      h(
        "span.figures",
        {},
        (seat !== mine || held === 0) && h("span.held", {}, holding(state, seat, held)),
        showsScore(state) && h("span.total", {}, figure(signed(total), totalInWords(rules, total))),
      ),
    ),
    partner && h("span.partner-tag", {}, t("seat.partner")),
    !partner && state.you.vacated.includes(player.id) && h("span.partner-tag", {}, t("seat.yours")),
    !out && !match.finished.includes(seat) && speechBubble(table, state, seat),
  );
}

/** @param {Playing} state @param {number} seat @param {number} held */
function holding({ match }, seat, held) {
  if (held === 0 && match.eliminated.includes(seat)) return t("seat.out");
  const place = match.finished.indexOf(seat) + 1;
  return place ? t("seat.place", { place }) : figure(`${held}`, t("cards", { count: held }));
}

/** A phone shows only the number, and keeps the words for screen readers. @param {string} number @param {string} words */
const figure = (number, words) => [
  h("span.in-words", {}, words),
  h("b.bare", { "aria-hidden": true }, number),
];

/**
 * Draws a seat's speech bubble: its bid or pass on the card being auctioned, or else its last move.
 * @param {Table} table @param {Playing} state @param {number} seat
 */
function speechBubble({ auctionMoves }, { match, rules }, seat) {
  const { auction, history, sales } = match;
  const passed = (/** @type {unknown} */ key) =>
    h("span.said.passed", { key: `passed ${key}` }, t("seat.passed"));
  if (auction) {
    if (auction.top_bidder === seat)
      return h("span.said.offered", {}, t("seat.bid", { amount: auction.bid }));
    return !auction.bidders.includes(seat) && passed(auction.card);
  }
  const firstCard = history.findIndex(([, move]) => isCard(move));
  const from = sales.length > 0 ? Math.min(auctionMoves, firstCard < 0 ? history.length : firstCard) : 0;
  const moves = history.slice(from).filter(([mover]) => mover === seat);
  const move = moves.at(-1)?.[1];
  if (!move) return null;
  // Each pass gets a new key, so that a second pass in a row animates again.
  if (move === "pass") return passed(moves.length);
  return h(
    "span.said.played",
    { role: "img", "aria-label": t("seat.last", { name: cardName(rules.family, move) }) },
    rankOf(move),
    suitSign(rules.family, suitOf(move)),
  );
}

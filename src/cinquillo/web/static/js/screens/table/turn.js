// The bar above the hand: whose turn it is, and what can be done besides playing a card.

import { theCard } from "../../cards/names.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { listOf, t } from "../../ui/words.js";
import { send } from "./commands.js";
import { isCovered, isHost, isMyTurn, myPlayers, nameAt, playerAt, secondsLeft, soleSeat } from "./facts.js";
import { seatButton } from "./joining.js";
import { comeBack } from "./my_seats.js";
import { tapMove } from "./playing.js";
import { seatChip } from "./seats.js";
import { hintButton } from "./tips.js";

/** @import {Playing, Table} from "./state.js" */

const WARNING_SECONDS = 20;
const NAME_SHOWN = 16;
const LONG_HEADLINE = 14;
const roomy = matchMedia("(min-width: 700px) and (min-height: 600px)");

/** A name that fits a phone's bar. @param {string} name */
function shortened(name) {
  const letters = [...name];
  return !roomy.matches && letters.length > NAME_SHOWN
    ? `${letters
        .slice(0, NAME_SHOWN - 1)
        .join("")
        .trim()}…`
    : name;
}

/** @param {Table} table @param {Playing} state */
export function turnBar(table, state) {
  const covered = isCovered(table) && isMyTurn(state);
  const { you, match } = state;
  const mine = soleSeat(state);
  const to = you.take_back;
  const mover = match.turn === null ? null : playerAt(state, match.turn);
  const standingIn = myPlayers(state).some(({ covered }) => covered);
  const left = secondsLeft(table);
  const [headline, detail] = covered
    ? [t("turn.of", { name: shortened(mover?.name ?? "") })]
    : status(state, table.selected);
  const mayCover = mover?.away && !mover.covered && isHost(state);
  return h(
    "div.turn-bar",
    { ".busy": mayCover || standingIn || you.can_skip },
    mine !== null && seatChip(state, mine),
    h(
      "p.status",
      { tabindex: -1, ".long": headline.length > LONG_HEADLINE },
      h("strong", {}, headline),
      detail && h("span", {}, detail),
    ),
    mover && left !== null && left <= WARNING_SECONDS && h("span.countdown", { role: "timer" }, left),
    !covered && hintButton(table),
    to !== null &&
      !state.traits.for_children &&
      iconButton("undo", t("action.take_back"), () => send(table, { type: "take_back", to })),
    isMyTurn(state) &&
      !covered &&
      you.legal_moves.includes("pass") &&
      button(t("action.pass"), () => tapMove(table, "pass"), "pass.primary"),
    standingIn && button(t("action.back"), () => comeBack(table), "back.primary"),
    you.can_skip &&
      button(t("action.skip"), () => send(table, { type: "skip", step: table.state.step }), "skip.plain"),
    mayCover &&
      button(t("action.cover"), () => send(table, { type: "cover", player: mover.id }), "stand-in.plain"),
    seatButton(table, "ask.plain"),
  );
}

/** @param {Playing} state @param {string | null} selected @returns {[string, string?]} */
function status(state, selected) {
  const { you, match, rules } = state;
  if (match.turn === null) return [t("turn.over")];
  const name = shortened(nameAt(state, match.turn));
  if (!isMyTurn(state)) {
    const whose = t("turn.of", { name });
    const absent = myPlayers(state).flatMap(({ covered, name }) => (covered ? shortened(name) : []));
    if (absent.length > 0)
      return [t(you.shared ? "turn.covered.named" : "turn.covered", { names: listOf(absent) })];
    if (you.seats.length === 0) return [whose, t("turn.watching")];
    return you.seats.every((seat) => match.eliminated.includes(seat)) ? [whose, t("turn.out")] : [whose];
  }
  const yours = you.shared ? t("turn.named", { name }) : t("turn.yours");
  const [only] = match.open_places;
  if (selected) return [yours, t("turn.confirm", { card: theCard(rules.family, selected) })];
  if (match.auction) return [yours, t("turn.bid")];
  if (you.legal_moves.includes("pass"))
    return [yours, t(match.stock_size ? "turn.must_draw" : "turn.must_pass")];
  if (!match.anchor) return [yours, t("turn.lead")];
  if (match.table.length === 0 && match.open_places.length === 1 && only)
    return [yours, t("turn.open", { card: theCard(rules.family, only) })];
  return [yours, t("turn.pick")];
}

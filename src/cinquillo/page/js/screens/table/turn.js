// Whose turn it is, and the bar of what can be done besides playing a card.

import { nameAt, theCard } from "../../cards/names.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { childPrompt } from "./children.js";
import { send } from "./commands.js";
import {
  childStep,
  hasChild,
  isCovered,
  isMyTurn,
  isShared,
  myPlayers,
  playerAt,
  secondsLeft,
  soleSeat,
} from "./facts.js";
import { lastPassed, whyForced } from "./forced.js";
import { seatButton } from "./joining.js";
import { comeBack } from "./my_seats.js";
import { tapMove } from "./playing.js";
import { seatAt } from "./seats.js";
import { standInOffer } from "./stand_in.js";
import { hintButton, pointedAt, pointer } from "./tips.js";

/** @import {Sketch} from "../../ui/dom.js" */
/** @import {Playing, Table} from "./state.js" */

const WARNING_SECONDS = 20;

/** @param {Table} table @param {Playing} state */
export function turnNews(table, state) {
  const { you, match } = state;
  const left = secondsLeft(table);
  const offer = standInOffer(table);
  const reason = whyForced(state);
  const [headline, detail] = reason
    ? [reason]
    : isCovered(table) && isMyTurn(state)
      ? [t("turn.of", { name: nameAt(state, match.turn ?? 0) })]
      : status(state, table.selected);
  return h(
    "div.turn-news",
    {},
    childPrompt(table, state) ??
      h(
        "p.status",
        { tabindex: -1 },
        hasChild(state) && match.turn !== null && avatar(playerAt(state, match.turn).avatar),
        h("strong", {}, headline),
        detail && [" ", h("span", {}, detail)],
      ),
    match.turn !== null &&
      left !== null &&
      left <= WARNING_SECONDS &&
      h("span.countdown", { role: "timer" }, left),
    myPlayers(state).some(({ covered }) => covered) &&
      button(t("action.back"), () => comeBack(table), "back.primary"),
    you.can_skip &&
      button(t("action.skip"), () => send(table, { type: "skip", step: table.state.step }), "skip.plain"),
    offer && button(t("action.cover"), offer.act, "stand-in.plain"),
    seatButton(table, "ask.plain"),
  );
}

/**
 * Draws the bar of controls. Each control keeps its place for the whole match, so that none slides under a
 * finger. An upright phone hides Pass while it is disabled, and lends its place to the status.
 * @param {Table} table @param {Playing} state
 */
export function turnBar(table, state) {
  const { you, match, rules, traits } = state;
  const mine = soleSeat(state);
  const to = you.take_back;
  const mayPass = isMyTurn(state) && !isCovered(table) && you.legal_moves.includes("pass");
  const takeBack = () => to !== null && send(table, { type: "take_back", to });
  const pass = {
    type: "button",
    ".pass": mayPass,
    disabled: !mayPass,
    onclick: () => tapMove(table, "pass"),
  };
  return h(
    "div.turn-bar",
    {},
    h(
      "div.my-side",
      {},
      mine !== null && seatAt(table, state, mine),
      h(
        "div.counters",
        {},
        rules.draws && counter("stock", match.stock_size, h("span.card-back")),
        rules.has_pot && counter("pot", match.pot, h("span.chip")),
      ),
    ),
    you.seats.length > 0 &&
      h(
        "div.controls",
        {},
        !isShared(state) &&
          !(state.daily?.first_try || state.stop) &&
          !traits.for_children &&
          iconButton("undo", t("action.take_back"), takeBack, { disabled: to === null }),
        !childStep(table) && hintButton(table),
        h(
          "button.pass-place.button",
          pass,
          childStep(table) ? [icon("skip"), h("span.unseen", {}, t("action.pass"))] : t("action.pass"),
          mayPass && state.match.auction && pointedAt(table) === "pass" && pointer(),
        ),
      ),
  );
}

/** @param {string} name @param {number} count @param {Sketch} picture */
const counter = (name, count, picture) =>
  h(`span.${name}.counter`, {}, picture, h("span", {}, t(`table.${name}`, { count })));

/** @param {Playing} state @param {string | null} selected @returns {[string, string?]} */
function status(state, selected) {
  const { you, match, rules } = state;
  if (match.turn === null) return [t("turn.over")];
  const name = nameAt(state, match.turn);
  if (!isMyTurn(state)) {
    const whose = t("turn.of", { name });
    const absent = myPlayers(state).flatMap(({ covered, name }) => (covered ? name : []));
    if (absent.length > 0)
      return [t(you.shared ? "turn.covered.named" : "turn.covered", { names: listOf(absent) })];
    if (you.seats.length === 0) return [whose, t("turn.watching")];
    if (you.seats.every((seat) => match.finished.includes(seat))) return [whose, t("turn.finished")];
    if (you.seats.every((seat) => match.eliminated.includes(seat))) return [whose, t("turn.out")];
    if (state.leisure && playerAt(state, match.turn).away) return [whose, t("leisure.come_back")];
    return lastPassed(state) ? [whose, t("turn.passed")] : [whose];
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

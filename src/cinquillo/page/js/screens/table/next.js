// The buttons offered once a round is over.

import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { openChallenge } from "../challenges/offer.js";
import { openDaily, openTable } from "../shared/opening.js";
import { toTournament } from "./banners.js";
import { send } from "./commands.js";
import { isHost, isShared, myGroup, playerAt, playerById, secondsLeft } from "./facts.js";
import { seatButton } from "./joining.js";
import { challengeResult } from "./stakes.js";

/** @import {Playing, Table} from "./state.js" */

/** @param {Table} table @param {Playing} state */
export function whatNext(table, state) {
  const { traits, match, you, id, daily, tournament } = state;
  const [seat] = you.seats;
  // An eliminated player can review their last round, but has no hand in this round to send as a challenge.
  const dealtIn = seat !== undefined && match.result?.sheet.at(-1)?.[seat] !== null;
  const next = !traits.whole_match ? afterPractice : match.winners.length > 0 ? afterMatch : afterRound;
  return [
    traits.scripted && h("p.lesson", {}, t("lesson.score")),
    challengeResult(state),
    tournament?.sealed && h("p.lesson", {}, t("tournament.sealed")),
    seat !== undefined &&
      !tournament?.sealed &&
      !traits.scripted &&
      h(
        "div.after-tools",
        {},
        h("a.plain.button", { href: `#/review/t/${id}` }, icon("chart"), t("review")),
        // The daily deal offers no challenge, which would give away the day's cards.
        daily
          ? button([icon("undo"), t("daily.practise")], () => openDaily(daily.day))
          : myGroup(state) && match.winners.length > 0
            ? h(
                "a.plain.button",
                { href: `#/g/${state.group}/standings` },
                icon("crown"),
                t("group.tab.standings"),
              )
            : state.challenger
              ? h("a.plain.button", { href: "#/challenges" }, icon("tally"), t("challenge.all"))
              : dealtIn && button([icon("link"), t("challenge")], () => openChallenge(id)),
      ),
    h("div.next", {}, next(table, state), seatButton(table, "plain")),
  ];
}

/** @param {Table} _table @param {Playing} state */
function afterPractice(_table, { daily, challenger, id }) {
  return [
    h("a.plain.button", { href: "#/" }, t("menu.home")),
    daily
      ? h("a.primary.button", { href: "#/daily" }, t(daily.first_try ? "daily.see_result" : "daily.calendar"))
      : challenger
        ? button(t("challenge.answer"), () => openChallenge(id), "primary")
        : button(t("home.play"), () => openTable(), "primary"),
  ];
}

/** @param {Table} table @param {Playing} state */
function afterRound(table, state) {
  const { you, step } = state;
  const left = secondsLeft(table);
  const ready = you.seats.every((seat) => playerAt(state, seat).ready);
  return [
    left !== null && h("p", {}, t("result.dealing_in", { count: left })),
    you.can_skip && button(t("action.skip"), () => send(table, { type: "skip", step }), "skip.plain"),
    !ready &&
      button(
        t(you.can_skip ? "action.watch" : "action.next_round"),
        () => send(table, { type: "ready", step }),
        "primary",
      ),
  ];
}

/** @param {Table} table @param {Playing} state */
function afterMatch(table, state) {
  const { step, tournament } = state;
  const shared = isShared(state);
  if (tournament) return toTournament(tournament);
  if (!isHost(state))
    return h("p", {}, t("lobby.waiting", { name: playerById(state, state.host)?.name ?? "…" }));
  return [
    shared
      ? button(t("action.rearrange"), () => send(table, { type: "end_match", step }))
      : h("a.plain.button", { href: "#/" }, t("menu.home")),
    button(
      t(shared ? "action.rematch" : "action.play_again"),
      () => send(table, { type: "deal", step }),
      "primary",
    ),
  ];
}

// The buttons offered once a round is over, and what a finished match has earned.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { homeButton } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { openChallenge } from "../challenges/offer.js";
import { need } from "../shared/answers.js";
import { withStyles } from "../shared/late.js";
import { openDaily, openTable } from "../shared/opening.js";
import { complain } from "../shared/problems.js";
import { loadProfileQuietly } from "../shared/profile.js";
import { toTournament } from "./banners.js";
import { send } from "./commands.js";
import {
  hasCompany,
  isArranged,
  isHost,
  isShared,
  myGroup,
  playerAt,
  playerById,
  secondsLeft,
} from "./facts.js";
import { seatButton } from "./joining.js";
import { challengeResult } from "./stakes.js";

/** @import {State} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Playing, Table} from "./state.js" */

/** @param {State} state */
export function needRewards({ id, match, traits, you }) {
  const ended = traits.whole_match && match?.winners.length && you.seats.length === 1 && match.id;
  need("rewards", ended, async (wanted) =>
    ended ? (await import("../journey/rewards.js")).rewardsAt(id, wanted) : null,
  );
}

/** @param {State} state */
export function needRoom(state) {
  if (state.traits.strangers) need("room", null, () => withStyles(import("../room/result.js")));
  if (state.match?.winners.length) store.answers.room?.value?.needOutcome(state);
}

/** Draws what the finished match has earned, once that is known. @returns {Child} */
export const rewards = () => store.answers.rewards?.value?.();

/** @param {Table} table @param {Playing} state */
export function whatNext(table, state) {
  const { traits, match, you, id, tournament } = state;
  const [seat] = you.seats;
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
        keepOffer(table, state) || besideReview(state, seat),
      ),
    h("div.next", {}, next(table, state), seatButton(table, "plain")),
  ];
}

/** The button that goes beside Review. @param {Playing} state @param {number} seat */
function besideReview(state, seat) {
  const { id, daily, match, group, challenger } = state;
  const scoresAt = (/** @type {string} */ href, /** @type {string} */ key) =>
    h("a.plain.button", { href }, icon("crown"), t(key));
  // The daily deal offers no challenge, which would give away the day's cards.
  if (daily) return button([icon("undo"), t("daily.practise")], () => openDaily(daily.day));
  if (myGroup(state) && match.winners.length > 0)
    return scoresAt(`#/g/${group}/standings`, "group.tab.standings");
  if (challenger) return scoresAt("#/tallies", "challenge.all");
  // An eliminated player can review their last round, but has no hand in this round to send as a challenge.
  const dealtIn = match.result?.sheet.at(-1)?.[seat] !== null;
  return dealtIn && button([icon("link"), t("challenge")], () => openChallenge(id));
}

/** Offered only to someone who has no group, so that nobody is asked after every match. @param {Table} table @param {Playing} state */
function keepOffer(table, state) {
  const { match, you, group } = state;
  if (group || store.me.groups.length > 0 || !(match.winners.length > 0 && you.seats.length > 0)) return null;
  const keep = async () => (await withStyles(import("../groups/keep.js"))).keepAsGroup(table);
  const onclick = () => once("keep", keep).catch(complain);
  return (
    hasCompany(state) &&
    !isArranged(state) &&
    button([icon("people"), t("group.keep")], onclick, "keep.plain")
  );
}

/** Tells a player that the people at their table have just been made a group. @param {Table} table @param {State | null} before */
export async function tellOfGroup({ state }, before) {
  if (!state.group || before?.group !== null) return;
  await loadProfileQuietly();
  const group = myGroup(state);
  if (group) toast(t("group.keep.done", group));
}

/** @param {Table} _table @param {Playing} state */
function afterPractice(_table, { daily, challenger, id }) {
  return [
    homeButton("plain"),
    daily
      ? afterDaily(daily.first_try)
      : challenger
        ? button(t("challenge.answer"), () => openChallenge(id), "primary")
        : button(t("home.play"), () => openTable(), "primary"),
  ];
}

/** A first try leads to its group's table for the day. The calendar has a card for each of several groups. @param {boolean} isFirstTry */
function afterDaily(isFirstTry) {
  const [group, another] = store.server && isFirstTry ? store.me.groups : [];
  return group && !another
    ? h("a.primary.button", { href: `#/g/${group.id}/league` }, t("league.see"))
    : h("a.primary.button", { href: "#/daily" }, t(isFirstTry ? "daily.see_result" : "daily.calendar"));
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
function afterStop(table, { match, you, step }) {
  if (match.winners.some((seat) => you.seats.includes(seat)))
    return h("a.primary.button", { href: "#/journey" }, t("home.continue"));
  return [
    h("a.plain.button", { href: "#/journey" }, t("journey.map")),
    button(t("action.play_again"), () => send(table, { type: "deal", step }), "primary"),
  ];
}

/** @param {Table} table @param {Playing} state */
function afterMatch(table, state) {
  const { step, tournament } = state;
  const shared = isShared(state);
  if (tournament) return toTournament(tournament);
  if (state.traits.strangers) return store.answers.room?.value?.afterMatch(state);
  if (state.stop) return afterStop(table, state);
  const late = state.result_unseen_by.find((seat) => !state.you.seats.includes(seat));
  if (late !== undefined) return h("p", {}, t("error.result_unseen", { name: playerAt(state, late).name }));
  if (!(isHost(state) || (state.leisure && state.you.seats.length > 0)))
    return h("p", {}, t("lobby.waiting", { name: playerById(state, state.host)?.name ?? "…" }));
  return [
    shared
      ? isHost(state) && button(t("action.rearrange"), () => send(table, { type: "end_match", step }))
      : homeButton("plain"),
    button(
      t(shared ? "action.rematch" : "action.play_again"),
      () => send(table, { type: "deal", step }),
      "primary",
    ),
  ];
}

// The review screen, which steps through a finished round with every hand face up.

import { backend } from "../../backend/index.js";
import { board } from "../../cards/board.js";
import { lotPanel } from "../../cards/lot.js";
import { moveSentence } from "../../cards/names.js";
import { afterDraw, store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { find, h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";
import { download } from "../../ui/files.js";
import { isShown, measure } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { askCoach } from "../shared/coach.js";
import { dayName, streakOn, today } from "../shared/days.js";
import { effectKey, effectMarks } from "../shared/difference.js";
import { historyAddress } from "../shared/history_place.js";
import { goToTable, openDaily } from "../shared/opening.js";
import { explain } from "../shared/problems.js";
import { loadProfile } from "../shared/profile.js";
import { nameAndFace, openHands } from "./hands.js";
import { keepPlace, readPlace } from "./place.js";
import { everyone, loadSource, rivalsOf, withNote } from "./sources.js";
import { choiceCard, choicesOf, compared, lead, summary } from "./verdicts.js";

/** @import {Replay, Review, Seated} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Size} from "../../ui/dom.js" */
/** @import {Place} from "./place.js" */
/** @import {Source} from "./sources.js" */
/** @typedef {Replay & {source: Source, players: Seated[], round: number, seat: number | null}} Shown */

/**
 * @typedef {object} ReviewState
 * @property {string} address the review's address without a position
 * @property {string} back the address that the Back link leads to
 * @property {Shown | null} shown
 * @property {Review | null} review
 * @property {unknown} failure
 * @property {string | null} unplayed the date of the daily deal that this record would spoil, if the player has not tried that deal yet
 * @property {number | null} ply how many moves into the round the board is; null until the player or the coach picks a position
 * @property {string | null} picked the card whose effect is on show, if not the one played
 * @property {number} loads
 * @property {Size} size the size of the board
 */

/** @param {string} from @param {string} id @param {string} [place] @returns {Screen<ReviewState>} */
export function reviewScreen(from, id, place) {
  return {
    state: {
      address: `#/review/${from}/${id}`,
      back: from === "t" ? `#/t/${id}` : historyAddress(),
      shown: null,
      review: null,
      failure: null,
      unplayed: null,
      ply: null,
      picked: null,
      loads: 0,
      size: { width: 0, height: 0 },
    },
    enter: (state) => load(state, loadSource(from, id), readPlace(place)),
    draw,
    drawn: ({ size }) => measure(size, ".board-area"),
  };
}

/** @param {ReviewState} state @param {Promise<Source> | Source} pending @param {Place} place */
async function load(state, pending, place) {
  const mine = ++state.loads;
  const wanted = () => isShown(state) && mine === state.loads;
  try {
    const source = await pending;
    const replay = await backend.replay(source.record, {
      round: place.round,
      seat: place.seat ?? source.seat,
    });
    const unplayed = await stillToPlay(replay.day);
    if (!wanted()) return;
    if (unplayed) return update(state, { unplayed, shown: null });
    const known = source.players.length > 0 ? source : (replay.saved ?? source);
    const players = everyone(known.players, replay.frames[0]?.hands.length ?? 0);
    const [round, asked] = [replay.frames[0]?.round_number ?? 1, place.seat ?? known.seat];
    const seat = asked !== null && players[asked] ? asked : null;
    const shown = { ...replay, source, players, round, seat };
    update(state, { shown, review: null, failure: null, ply: null, picked: null });
    if (place.ply !== null) go(state, place.ply);
    if (seat === null) return;
    const whose = {
      round,
      seat,
      level: rivalsOf(players, seat),
      mine: seat === source.seat && !source.shared,
    };
    const review = await askCoach(() => backend.review(source.record, whose), wanted);
    if (!wanted()) return;
    update(state, { review });
    if (state.ply === null) go(state, review.worst ?? choicesOf(review)[0]?.ply ?? 0);
  } catch (failure) {
    if (wanted()) update(state, { failure });
  }
}

/**
 * Returns `day` if the player has yet to try that day's deal, and otherwise null. Reviewing someone else's
 * record of that deal would reveal every hand.
 * @param {string | null} day
 */
async function stillToPlay(day) {
  if (!day || day < today()) return null;
  await loadProfile();
  return streakOn(day) > 0 ? null : day;
}

/** @param {string} day */
const playFirst = (day) =>
  h(
    "div.paper.play-first",
    {},
    h("p", { role: "alert" }, t("review.play_first", { day: dayName(day) })),
    day === today() && button(t("home.play"), () => openDaily(day), "wide.primary"),
  );

/** @param {ReviewState} state @param {number} to */
function go(state, to) {
  if (!state.shown) return;
  const { frames, round, seat } = state.shown;
  const ply = Math.max(0, Math.min(to, frames.length - 1));
  update(state, { ply, picked: null });
  keepPlace(state.address, { round, seat, ply }, () => isShown(state));
}

/** @param {Shown} shown @param {number} seat @param {number} ply */
function retry({ source, players, round }, seat, ply) {
  const level = players.find((player) => player.level)?.level ?? undefined;
  const place = { round, seat, level, ply, pace: store.me.settings.pace };
  return goToTable(() => backend.retry(withNote(source.record, seat, players), place));
}

/**
 * The players who were dealt into the round, as [seat, player] pairs.
 * @param {Shown} shown
 */
const dealtIn = ({ players, frames }) =>
  [...players.entries()].filter(([seat]) => !frames[0]?.eliminated.includes(seat));

/** @param {Shown} shown @param {number} ply */
const positionLabel = ({ frames }, ply) =>
  ply < frames.length - 1 ? t("review.at", { number: ply + 1, count: frames.length - 1 }) : t("review.over");

/** @param {ReviewState} state */
function draw(state) {
  const { shown, review, failure, picked, size } = state;
  const ply = state.ply ?? 0;
  const frame = shown?.frames[ply];
  const head = h(
    "div.page-head",
    {},
    h("a.ghost.button", { href: state.back }, icon("back"), t("review.leave")),
    h("h1", { tabindex: -1 }, t("review.title")),
    shown &&
      h(
        "p",
        {},
        shown.rounds > 1 && [`${t("result.round")} ${shown.round}`, h("br")],
        positionLabel(shown, ply),
      ),
  );
  if (state.unplayed) return h("main.review", {}, head, playFirst(state.unplayed));
  if (!shown || !frame)
    return h("main.review", {}, head, failure !== null && h("p.paper", { role: "alert" }, explain(failure)));
  const { rules, players, seat } = shown;
  const choice = choicesOf(review).find((each) => each.ply === ply);
  const pair = choice && !frame.auction ? compared(choice, picked) : undefined;
  const position = { rules, match: frame, seats: players, marks: pair && effectMarks(...pair, rules.family) };
  const seats = dealtIn(shown);
  const fromMine = [
    ...seats.filter(([each]) => each >= (seat ?? 0)),
    ...seats.filter(([each]) => each < (seat ?? 0)),
  ];
  const judged = fromMine.filter(([each]) => each === seat);
  const others = fromMine.filter(([each]) => each !== seat);
  const choosable = choice?.options.map(({ move }) => move) ?? [];
  const pick = (/** @type {string} */ move) => update(state, { picked: move });
  return h(
    "main.review",
    {},
    head,
    h("div.overview.paper", {}, overview(state, shown, ply)),
    h(
      "div.review-table",
      {},
      h("div.board-area", {}, lotPanel(position) ?? board(position, size)),
      pair ? effectKey(...pair, rules.family) : h("div.effect-key"),
      judged.length > 0 && openHands(frame, rules.family, judged, choosable),
    ),
    h(
      "div.happening.paper",
      { "aria-live": "polite" },
      choice
        ? choiceCard(choice, { family: rules.family, worst: review?.worst === ply, picked, pick })
        : h("p", {}, narration(shown, ply)),
    ),
    openHands(frame, rules.family, others, []),
    tools(state, shown),
    steps(state, shown, ply),
  );
}

/** @param {ReviewState} state @param {Shown} shown @param {number} ply */
function overview(state, shown, ply) {
  const { review, failure } = state;
  const { source, round, seat, frames } = shown;
  const judge = (/** @type {number | null} */ whom) => load(state, source, { round, seat: whom, ply: null });
  const playing = dealtIn(shown).some(([each]) => each === seat);
  const trouble = failure !== null && h("p", { role: "alert" }, explain(failure, shown.rules.family));
  if (!playing) {
    const picks = dealtIn(shown).map(([each, player]) => button(nameAndFace(player), () => judge(each)));
    return [trouble, h("strong", {}, t("review.ask_seat")), h("div.seat-picks", {}, picks)];
  }
  if (!review)
    return trouble
      ? [trouble, button(t("review.again"), () => judge(seat))]
      : h("p", { role: "status" }, t("review.thinking"));
  return [
    trouble,
    lead(review, shown.rules.family, (to) => go(state, to)),
    summary(review, frames.length - 1, {
      at: ply,
      text: positionLabel(shown, ply),
      go: (to) => go(state, to),
    }),
  ];
}

/**
 * Describes the move that led to a position. Used where the coach has no choice to judge.
 * @param {Shown} shown @param {number} ply
 */
function narration({ frames, players, rules }, ply) {
  const [mover = 0, move] = frames[ply]?.history[ply - 1] ?? [];
  return move ? moveSentence(rules.family, players[mover]?.name, move) : t("review.dealt");
}

/** @param {ReviewState} state @param {Shown} shown @param {number} ply */
function steps(state, shown, ply) {
  const { seat, frames } = shown;
  const choices = choicesOf(state.review);
  const next = choices.find((each) => each.ply > ply) ?? choices[0];
  const canRetry = ply < frames.length - 1 && dealtIn(shown).some(([each]) => each === seat);
  function toNext() {
    go(state, next?.ply ?? 0);
    afterDraw(() => find(".happening")?.scrollIntoView({ block: "nearest" }));
  }
  /** @param {string} kind @param {string} label @param {boolean} enabled @param {() => unknown} onclick */
  const action = (kind, label, enabled, onclick) =>
    h(`button.${kind}.small.button`, { type: "button", disabled: !enabled, onclick }, label);
  return h(
    "div.review-steps",
    {},
    iconButton("back", t("review.back"), () => go(state, ply - 1)),
    iconButton("forward", t("review.forward"), () => go(state, ply + 1)),
    action("plain", t("review.retry"), canRetry, () => retry(shown, seat ?? 0, ply)),
    action("primary", t("review.next_choice"), !!next, toNext),
  );
}

/** @param {ReviewState} state @param {Shown} shown */
function tools(state, shown) {
  const { source, players, rules, rounds, round, seat } = shown;
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const seats = dealtIn(shown).map(([each]) => each);
  const saved = () => (seat === null ? source.record : withNote(source.record, seat, players));
  return h(
    "section.review-tools.paper",
    { "aria-label": t("lobby.options") },
    rounds > 1 &&
      dropdown(t("result.round"), numbers, round, String, (chosen) =>
        load(state, source, { round: chosen, seat, ply: null }),
      ),
    seat !== null &&
      seats.includes(seat) &&
      dropdown(
        t("review.whose"),
        seats,
        seat,
        (each) => players[each]?.name || t("you"),
        (chosen) => load(state, source, { round, seat: chosen, ply: null }),
      ),
    button(t("review.save"), () => download(`cinquillo-${rules.game}.txt`, new Blob([saved()])), "link"),
  );
}

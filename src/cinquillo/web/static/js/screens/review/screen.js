// Stepping through a finished round with every hand face up.

import { backend } from "../../backend/index.js";
import { board } from "../../cards/board.js";
import { spread } from "../../cards/faces.js";
import { moveSentence } from "../../cards/names.js";
import { store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";
import { download } from "../../ui/files.js";
import { isShown, measure } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { askCoach } from "../shared/coach.js";
import { goToTable } from "../shared/opening.js";
import { explain } from "../shared/problems.js";
import { loadSource, playerOf } from "./sources.js";
import { chanceGraph, choiceCard, summary } from "./verdicts.js";

/** @import {Replay, Review} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Size} from "../../ui/dom.js" */
/** @import {Source} from "./sources.js" */
/** @typedef {Replay & {source: Source, round: number, seat: number}} Shown */

/**
 * @typedef {object} ReviewState
 * @property {string} back the address that it came from
 * @property {Shown | null} shown
 * @property {Review | null} review
 * @property {unknown} failure
 * @property {number} ply
 * @property {number} loads
 * @property {Size} size the board's
 */

/** @param {string} from @param {string} id @returns {Screen<ReviewState>} */
export function reviewScreen(from, id) {
  const back = from === "t" ? `#/t/${id}` : "#/history";
  return {
    state: {
      back,
      shown: null,
      review: null,
      failure: null,
      ply: 0,
      loads: 0,
      size: { width: 0, height: 0 },
    },
    enter: (state) => load(state, loadSource(from, id), 0),
    draw,
    drawn: ({ size }) => measure(size, ".board-area"),
  };
}

/** @param {ReviewState} state @param {Promise<Source> | Source} pending @param {number} round 0 for the last @param {number} [seat] */
async function load(state, pending, round, seat) {
  const mine = ++state.loads;
  const wanted = () => isShown(state) && mine === state.loads;
  try {
    const source = await pending;
    const replay = await backend.replay(source.record, round);
    if (!wanted()) return;
    const shown = {
      ...replay,
      source,
      round: replay.frames[0]?.round_number ?? 1,
      seat: seat ?? source.seat,
    };
    update(state, { shown, review: null, failure: null, ply: 0 });
    const review = await askCoach(() => backend.review(source.record, placeOf(shown)), wanted);
    if (wanted()) update(state, { review });
  } catch (failure) {
    if (wanted()) update(state, { failure });
  }
}

/** @param {Shown} shown */
const placeOf = ({ source, round, seat }) => ({
  round,
  seat,
  level: seat === source.seat ? source.level : null,
});

/** @param {Shown} shown @param {number} ply */
const retry = (shown, ply) =>
  goToTable(() =>
    backend.retry(shown.source.record, { ...placeOf(shown), ply, pace: store.me.settings.pace }),
  );

/** @param {ReviewState} state */
function draw(state) {
  const { shown, review, failure, ply, size } = state;
  const frame = shown?.frames[ply];
  const head = h(
    "div.page-head",
    {},
    h("a.ghost.button", { href: state.back }, icon("back"), t("review.leave")),
    h("h1", { tabindex: -1 }, t("review.title")),
  );
  const trouble = failure !== null && h("p.paper", { role: "alert" }, explain(failure, shown?.rules.family));
  if (!shown || !frame) return h("main.review", {}, head, trouble);
  const { source, rules, rounds, frames, round, seat } = shown;
  const seats = frame.hands.map((_, each) => playerOf(source, each));
  const dealtIn = seats.map((_, each) => each).filter((each) => !frames[0]?.eliminated.includes(each));
  const choice = review?.choices.find((each) => each.ply === ply);
  const next = review?.choices.find((each) => each.ply > ply) ?? review?.choices[0];
  const [mover = 0, move] = frame.history[ply - 1] ?? [];
  const go = (/** @type {number} */ to) =>
    update(state, { ply: Math.max(0, Math.min(to, frames.length - 1)) });
  const hands = dealtIn.map((each) =>
    h(
      "li",
      { ".to-move": frame.turn === each },
      h("span.who", {}, avatar(seats[each]?.avatar ?? ""), h("bdi.name", {}, seats[each]?.name)),
      spread(rules.family, frame.hands[each] ?? [], choice ? [choice.played.move, choice.best.move] : []),
    ),
  );
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  return h(
    "main.review",
    {},
    head,
    h(
      "div.review-table",
      {},
      h("div.board-area", {}, board({ rules, match: frame, seats }, size)),
      h("ul.open-hands", {}, hands),
    ),
    h(
      "section.paper",
      { "aria-label": t("review.move") },
      chanceGraph(review, frames.length - 1, ply),
      h(
        "div.happening",
        { "aria-live": "polite" },
        choice
          ? choiceCard(choice, rules)
          : move
            ? moveSentence(rules.family, seats[mover]?.name === t("you") ? null : seats[mover]?.name, move)
            : summary(review),
      ),
      h(
        "div.steps",
        {},
        iconButton("back", t("review.back"), () => go(ply - 1)),
        h("input", {
          type: "range",
          "aria-label": t("review.move"),
          max: frames.length - 1,
          value: ply,
          oninput: ({ target }) => go(Number(target.value)),
        }),
        iconButton("forward", t("review.forward"), () => go(ply + 1)),
        next && button(t("review.next_choice"), () => go(next.ply), "small.primary"),
      ),
    ),
    h(
      "section.paper.review-tools",
      { "aria-label": t("lobby.options") },
      trouble,
      frame.turn !== null && button(t("review.retry"), () => retry(shown, ply), "retry.plain"),
      rounds > 1 &&
        dropdown(t("result.round"), numbers, round, String, (chosen) => load(state, source, chosen, seat)),
      dropdown(
        t("review.whose"),
        dealtIn,
        seat,
        (each) => seats[each]?.name ?? "",
        (chosen) => load(state, source, round, chosen),
      ),
      button(
        t("review.save"),
        () => download(`cinquillo-${rules.game}.txt`, new Blob([source.record])),
        "link",
      ),
    ),
  );
}

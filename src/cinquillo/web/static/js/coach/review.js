// Stepping through a finished round with every hand face up.

import { request } from "../api.js";
import { avatar, icon, spread } from "../art.js";
import { find, h } from "../dom.js";
import { dropdown } from "../fields.js";
import { button, iconButton, redraw, toast } from "../page.js";
import { me } from "../profile.js";
import { board } from "../table/board.js";
import { explain, moveSentence, t } from "../words.js";
import { askCoach } from "./ask.js";
import { download } from "./files.js";
import { loadSource, playerOf } from "./sources.js";
import { chanceGraph, choiceCard, summary } from "./verdicts.js";

/** @import {Match, Playing, Review, Rules} from "../types.js" */
/** @import {Source} from "./sources.js" */
/** @typedef {Match & {hands: string[][]}} Frame */

/** @param {string} from @param {string} id @returns {import("../page.js").Screen} */
export function reviewScreen(from, id) {
  /** @type {{source: Source, rules: Rules, rounds: number, frames: Frame[], round: number, seat: number} | null} */
  let shown = null;
  /** @type {Review | null} */
  let review = null;
  /** @type {unknown} */
  let failure = null;
  let ply = 0;
  let loads = 0;
  let size = { width: 0, height: 0 };

  /** @param {Promise<Source> | Source} pending @param {number} round 0 for the last @param {number} [seat] */
  async function load(pending, round, seat) {
    const mine = ++loads;
    const wanted = () => mine === loads;
    try {
      const source = await pending;
      const replay = await request("POST", `api/replays?round=${round}`, source.record);
      if (!wanted()) return;
      shown = { ...replay, source, round: replay.frames[0].round_number, seat: seat ?? source.seat };
      [review, failure, ply] = [null, null, 0];
      redraw();
      const verdicts = await askCoach("POST", `api/reviews?${place()}`, source.record, wanted);
      if (wanted()) review = verdicts;
    } catch (error) {
      if (wanted()) failure = error;
    }
    redraw();
  }

  function place() {
    const level = shown?.seat === shown?.source.seat && shown?.source.level;
    return `round=${shown?.round}&seat=${shown?.seat}${level ? `&level=${level}` : ""}`;
  }

  /** @param {number} to */
  function go(to) {
    ply = Math.max(0, Math.min(to, (shown?.frames.length ?? 1) - 1));
    redraw();
  }

  async function retry() {
    try {
      const path = `api/retries?${place()}&ply=${ply}&pace=${me.settings.pace}`;
      location.hash = `#/t/${(await request("POST", path, shown?.source.record)).id}`;
    } catch (error) {
      toast(explain(error));
    }
  }

  function draw() {
    const frame = shown?.frames[ply];
    const head = h(
      "div.page-head",
      {},
      h(
        "a.ghost.button",
        { href: from === "t" ? `#/t/${id}` : "#/history" },
        icon("back"),
        t("review.leave"),
      ),
      h("h1", { tabindex: -1 }, t("review.title")),
    );
    const trouble =
      failure !== null && h("p.paper", { role: "alert" }, explain(failure, shown?.rules.family));
    if (!shown || !frame) return h("main.review", {}, head, trouble);
    const { source, rules, rounds, frames, round, seat } = shown;
    const seats = frame.hands.map((_, each) => playerOf(source, each));
    const dealtIn = seats.map((_, each) => each).filter((each) => !frames[0]?.eliminated.includes(each));
    const choice = review?.choices.find((each) => each.ply === ply);
    const next = review?.choices.find((each) => each.ply > ply) ?? review?.choices[0];
    const [mover = 0, move] = frame.history[ply - 1] ?? [];
    // The rows need only a table's rules, match and seats.
    const state = /** @type {Playing} */ (/** @type {unknown} */ ({ rules, match: frame, seats }));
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
        h("div.board-area", {}, board(state, size, null)),
        h("ul.open-hands", {}, hands),
      ),
      h(
        "section.paper.stepper",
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
        { "aria-label": t("home.options") },
        trouble,
        frame.turn !== null && button(t("review.retry"), retry, "retry.plain"),
        rounds > 1 &&
          dropdown(t("result.round"), numbers, round, String, (chosen) => load(source, chosen, seat)),
        dropdown(
          t("review.whose"),
          dealtIn,
          seat,
          (each) => seats[each]?.name ?? "",
          (chosen) => load(source, round, chosen),
        ),
        button(t("review.save"), () => download(`cinquillo-${rules.game}.txt`, source.record), "link"),
      ),
    );
  }

  function drawn() {
    const area = find(".board-area");
    if (!area || (area.clientWidth === size.width && area.clientHeight === size.height)) return;
    size = { width: area.clientWidth, height: area.clientHeight };
    redraw();
  }

  load(loadSource(from, id), 0);
  return {
    draw,
    drawn,
    leave: () => loads++,
  };
}

// The table during a match: its parts put together, and what the player is in the middle of doing.

import { icon } from "../art.js";
import { celebration } from "../coach/children.js";
import { clueMark } from "../coach/clues.js";
import { createTips, pointer } from "../coach/tips.js";
import { find, h } from "../dom.js";
import { button, iconButton, redraw } from "../page.js";
import { me, remember } from "../profile.js";
import { t } from "../words.js";
import { auctionPanel } from "./auction.js";
import { board } from "./board.js";
import { openPhrases } from "./company.js";
import { isMyTurn, isPlaying, nameAt, roundKey, showsScore } from "./facts.js";
import { hand } from "./hand.js";
import { openMenu, openRules } from "./menu.js";
import { flightMs, prepareFlights } from "./motion.js";
import { narrate } from "./narration.js";
import { resultPanel } from "./result.js";
import { rivals } from "./seats.js";
import { turnBar } from "./turn.js";

/** @import {Playing, State} from "../types.js" */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {(move: string, event: MouseEvent) => unknown} Tap */

const CROWDED_HAND = 14;
const DOUBLE_TAP_MS = 500;
const PASS_RETRY_MS = 2000;

/** @param {import("./screen.js").Table} table */
export function createFelt(table) {
  const sizes = { board: { width: 0, height: 0 }, hand: { width: 0, height: 0 } };
  /** Tapped once, with tap-to-confirm on. @type {string | null} */
  let selected = null;
  const tips = createTips(table);
  let raise = 0;
  /** The seat whose owner has picked up a shared device. @type {number | null} */
  let uncovered = null;
  let resultDue = 0;
  /** A moment, not a delay, which each tick of a countdown would start again. */
  let passDue = 0;
  let playedAt = 0;
  let timer = 0;
  /** @type {Element | null} */
  let focused = null;

  /** @param {string} move */
  async function play(move) {
    selected = null;
    if (table.state.you.legal_moves.includes(move)) playedAt = Date.now();
    await table.send({ type: "play", step: table.state.step, move });
  }

  /** @param {string} move @param {MouseEvent} event */
  function tap(move, event) {
    // The second half of a double tap would land on whatever took the first one's place.
    if (event.detail > 1 && Date.now() - playedAt < DOUBLE_TAP_MS) return;
    const { you } = table.state;
    const confirming =
      me.settings.confirm && selected !== move && you.hand.includes(move) && you.legal_moves.includes(move);
    if (!confirming) return play(move);
    selected = move;
    return redraw();
  }

  /** @param {Playing} state */
  function passesByItself(state) {
    const { you, match } = state;
    const nothingLive =
      you.seat !== null && !match.auction && you.hand.length === match.dead[you.seat]?.length;
    const wished = state.kind === "child" || (me.settings.auto_pass && !you.lesson);
    return isMyTurn(state) && you.legal_moves.join() === "pass" && (wished || nothingLive);
  }

  function pass() {
    passDue = Date.now() + PASS_RETRY_MS;
    play("pass");
  }

  /** @param {State | null} before @param {Playing} state */
  function update(before, state) {
    const earlier = before && isPlaying(before) && roundKey(before) === roundKey(state) ? before : null;
    if (before?.step !== state.step) {
      [selected, raise] = [null, 0];
      passDue = Date.now() + flightMs(state) * (state.kind === "child" ? 5 : 2);
      if (uncovered !== state.you.seat || !earlier) uncovered = null;
      if (state.match.result && earlier) resultDue = Date.now() + flightMs(state) * 3;
    }
    const fly = earlier && prepareFlights(earlier, state);
    redraw();
    fly?.();
    if (before?.step !== state.step) narrate(earlier, state);
  }

  /** @param {Playing} state */
  function draw(state) {
    focused = document.activeElement;
    const { match, you } = state;
    const over = match.result !== null && Date.now() >= resultDue;
    const covered = you.seats.length > 1 && you.seat !== null && uncovered !== you.seat && isMyTurn(state);
    const seated = you.seats.length > 0;
    const child = state.kind === "child";
    const point = (/** @type {string} */ card) => !covered && card === tips.pointed(state) && pointer();
    const setRaise = (/** @type {number} */ value) => {
      raise = value;
      redraw();
    };
    return h(
      "main.felt",
      {
        ".my-turn": isMyTurn(state),
        ".watching": !seated,
        ".tv": table.tv,
        ".large": me.settings.large_cards,
        ".child": child,
        ".crowded": you.hand.length > CROWDED_HAND,
        ".still": flightMs(state) === 0,
        "data-step": state.step,
      },
      topBar(table, state),
      h(
        "div.play",
        { inert: over },
        rivals(state),
        !covered && tips.bubble(state),
        h(
          "div.board-area",
          {},
          match.auction
            ? auctionPanel(state, !covered, raise, setRaise, tap)
            : board(
                state,
                sizes.board,
                covered ? null : tap,
                (card) => !covered && [point(card), clueMark(state, card)],
              ),
        ),
        turnBar(table, state, { selected, covered, tap, hint: !covered && tips.button(state) }),
        seated &&
          h(
            "div.hand-area",
            {},
            covered
              ? cover(state, () => {
                  uncovered = you.seat;
                  redraw();
                })
              : hand(state, sizes.hand, selected, tap, point),
          ),
      ),
      over && (child ? celebration : resultPanel)(table, state),
    );
  }

  function drawn() {
    const { state } = table;
    clearTimeout(timer);
    if (!isPlaying(state)) return;
    if (state.match.result && !find(".result")) timer = setTimeout(redraw, resultDue - Date.now());
    else if (passesByItself(state)) timer = setTimeout(pass, passDue - Date.now());
    keepFocus(focused);
    const measured = { board: sizeOf(".board-area"), hand: sizeOf(".hand-area") };
    if (JSON.stringify(measured) !== JSON.stringify(sizes)) {
      Object.assign(sizes, measured);
      redraw();
    }
  }

  return { update, draw, drawn, stop: () => clearTimeout(timer) };
}

/** @param {string} selector @returns {Size} */
function sizeOf(selector) {
  const element = find(selector);
  return { width: element?.clientWidth ?? 0, height: element?.clientHeight ?? 0 };
}

/** When what had the focus is gone, pass it to the next thing to do. @param {Element | null} before */
function keepFocus(before) {
  const lost = !before || before === document.body || !before.isConnected || before.closest("[inert]");
  if (!lost || find("dialog[open]")) return;
  const candidates = [
    ".result .primary",
    ".result h2",
    ".cover .button",
    ".pass",
    ".hand .playable",
    ".hand button",
    ".status",
  ];
  candidates.map(find).find(Boolean)?.focus({ preventScroll: true });
}

/** @param {Playing} state @param {() => void} uncover */
function cover(state, uncover) {
  const name = nameAt(state, state.you.seat ?? 0);
  return h(
    "div.cover",
    {},
    h("p", {}, t("cover.hand_over", { name })),
    button(t("cover.show", { name }), uncover, "primary"),
  );
}

/** @param {import("./screen.js").Table} table @param {Playing} state */
function topBar(table, state) {
  const { rules, match } = state;
  const progress = t(`goal.${rules.scoring}`, {
    number: match.round_number,
    count: rules.rounds ?? rules.target,
  });
  const { sound } = me.settings;
  return h(
    "div.top-bar",
    {},
    iconButton("menu", t("menu"), () => openMenu(table)),
    h(
      "div.heading",
      {},
      h("h1", { tabindex: -1 }, t(`game.${rules.game}`)),
      state.kind === "match"
        ? showsScore(state) && h("p", {}, progress)
        : h("p", {}, t(`kind.${state.kind}`)),
    ),
    rules.draws && counter("stock", "cards", match.stock_size),
    rules.scoring === "chips" && counter("pot", "chips", match.pot),
    h("span.spacer"),
    state.code && state.you.seats.length > 0 && iconButton("talk", t("talk"), () => openPhrases(table)),
    iconButton("rules", t("menu.rules"), () => openRules(table)),
    h(
      "button.icon-button",
      {
        type: "button",
        "aria-label": t("setting.sound"),
        "aria-pressed": sound,
        onclick: () => remember({ sound: !sound }),
      },
      icon(sound ? "sound" : "mute"),
    ),
  );
}

/** @param {string} name @param {string} picture @param {number} count */
function counter(name, picture, count) {
  const label = t(`table.${name}`, { count });
  return h(`span.${name}.counter`, { role: "img", "aria-label": label, title: label }, icon(picture), count);
}

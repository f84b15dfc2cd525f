// The puzzles screen. It shows a position from one seat, takes a tap on a card, explains the answer, and
// moves to the next puzzle.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { board } from "../../cards/board.js";
import { printedCard } from "../../cards/faces.js";
import { layOutHand } from "../../cards/hand_layout.js";
import { cardName, theCard } from "../../cards/names.js";
import { afterDraw, store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { find, h } from "../../ui/dom.js";
import { announce, toast } from "../../ui/messages.js";
import { isShown, measure } from "../../ui/page.js";
import { sound } from "../../ui/sounds.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { needRules } from "../shared/answers.js";
import { effectKey, effectMarks } from "../shared/difference.js";
import { explain } from "../shared/problems.js";
import { compared, why } from "./answer.js";
import { head, progressLine, THEMES } from "./head.js";
import { question, rivalPlates, seatsOf } from "./position.js";

/** @import {PuzzleAnswer, PuzzleState} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Size} from "../../ui/dom.js" */

/**
 * @typedef {object} Solving
 * @property {PuzzleAnswer["theme"] | null} theme
 * @property {PuzzleState | null} puzzle
 * @property {string | null} chosen the card that was tapped
 * @property {PuzzleAnswer | null} answer
 * @property {string} shown the option whose effect is on the board
 * @property {unknown} failure
 * @property {{board: Size, hand: Size}} sizes
 */

/** @param {string} theme a word that is not a theme selects all themes @returns {Screen<Solving>} */
export const puzzlesScreen = (theme) => ({
  state: {
    theme: THEMES.find((each) => each === theme) ?? null,
    puzzle: null,
    chosen: null,
    answer: null,
    shown: "",
    failure: null,
    sizes: { board: { width: 0, height: 0 }, hand: { width: 0, height: 0 } },
  },
  enter: load,
  prepare: ({ puzzle }) => puzzle && store.dialogs.length > 0 && needRules(puzzle.rules),
  draw,
  drawn({ sizes }) {
    measure(sizes.board, ".board-area");
    measure(sizes.hand, ".hand-area");
  },
});

/** Moves the focus to the question or the answer. With large text it may be out of sight. */
function showPanel() {
  find(".puzzle h2")?.focus({ preventScroll: true });
  find(".puzzle > .paper")?.scrollIntoView({ block: "nearest" });
}

/** @param {Solving} state */
async function load(state) {
  try {
    const puzzle = await backend.nextPuzzle({ theme: state.theme });
    const again = state.puzzle !== null;
    update(state, { puzzle, chosen: null, answer: null, failure: null });
    if (again && isShown(state)) afterDraw(showPanel);
  } catch (failure) {
    if (state.puzzle && isShown(state)) toast(explain(failure));
    else update(state, { failure });
  }
}

/** @param {Solving} state */
function next(state) {
  expectNewScreen();
  return once("next puzzle", () => load(state));
}

/** @param {Solving} state @param {PuzzleState} puzzle @param {string} card */
function tap(state, puzzle, card) {
  if (state.answer) return;
  const legal = puzzle.legal_moves.includes(card);
  if (legal && store.me.settings.confirm && state.chosen !== card) {
    update(state, { chosen: card });
    return announce(t("turn.confirm", { card: theCard(puzzle.rules.family, card) }));
  }
  if (legal) expectNewScreen();
  // Send one try at a time, so that the card shown as chosen is the one being judged.
  return once(`try ${puzzle.id}`, async () => {
    update(state, { chosen: legal ? card : null });
    try {
      const answer = await backend.tryPuzzle(puzzle.id, { move: card });
      if (!isShown(state)) return;
      update(state, { answer, shown: card });
      sound(answer.right ? "suit" : "wrong");
      afterDraw(showPanel);
    } catch (error) {
      if (!isShown(state)) return;
      update(state, { chosen: null });
      // The puzzle came from one of the player's mistakes, which another tab has deleted along with the
      // history.
      if (asProblem(error).code === "not_found") await load(state);
      else toast(explain(error, puzzle.rules.family));
    }
  });
}

/** @param {Solving} state */
function draw(state) {
  const { puzzle, answer, chosen, failure, shown, sizes, theme } = state;
  if (!puzzle) {
    const retry = button(t("puzzles.retry"), () => next(state), "primary");
    const trouble = h("div.paper", {}, h("p", { role: "alert" }, explain(failure)), retry);
    return h("main.puzzle", {}, head(theme), failure !== null && trouble);
  }
  const { rules, match, legal_moves } = puzzle;
  const pair = answer && compared(answer, shown, chosen);
  const marks = pair ? effectMarks(pair.shown, pair.other, rules.family) : {};
  const mine = {
    playable: answer ? [] : legal_moves,
    dragged: answer ? null : chosen,
    tap: (/** @type {string} */ card) => tap(state, puzzle, card),
    mark: () => null,
  };
  return h(
    "main.puzzle",
    { "data-puzzle": puzzle.id, ".answered": answer !== null },
    head(theme),
    progressLine((answer ?? puzzle).progress),
    rivalPlates(puzzle),
    h("div.board-area", {}, board({ rules, match, seats: seatsOf(puzzle), marks }, sizes.board, mine)),
    h("div.key", {}, pair && effectKey(pair.shown, pair.other, rules.family)),
    h("div.hand-area", {}, sizes.hand.width > 0 && hand(state, puzzle)),
    h(
      "section.paper",
      { key: `${puzzle.id} ${!answer}`, "aria-labelledby": "puzzle-title" },
      answer && chosen
        ? [
            why(puzzle, answer, chosen, { shown, show: (move) => update(state, { shown: move }) }),
            button(t("puzzles.next"), () => next(state), "primary"),
          ]
        : question(puzzle, store.me.settings.confirm ? chosen : null),
    ),
  );
}

/** @param {Solving} state @param {PuzzleState} puzzle */
function hand(state, puzzle) {
  const { hand: held, legal_moves, rules, match } = puzzle;
  const large = store.me.settings.large_cards;
  const room = { ...state.sizes.hand, fullest: held.length, large, open: rules.skips };
  const { width, spots } = layOutHand(held, legal_moves, room);
  const cards = held.map((card, index) => {
    const { x = 0, y = 0, turn = 0 } = spots[index] ?? {};
    const [legal, dead] = [legal_moves.includes(card), match.dead.flat().includes(card)];
    return h(
      "button.card",
      {
        type: "button",
        key: card,
        "data-card": card,
        ".playable": legal && !state.answer,
        ".selected": card === (state.answer ? state.shown : state.chosen),
        ".dimmed": !legal && !dead,
        ".dead": dead,
        "aria-label": cardName(rules.family, card),
        "aria-disabled": !legal,
        style: `transform: translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) rotate(${turn.toFixed(1)}deg)`,
        onclick: () => (state.answer ? legal && update(state, { shown: card }) : tap(state, puzzle, card)),
      },
      printedCard(rules.family, card, large),
    );
  });
  return h(
    "section.hand",
    { key: puzzle.id, style: `--w: ${width}px`, "aria-label": t("table.hand") },
    cards,
  );
}

// Lays out the table during a match: the top bar, the rivals, the board, the controls and the hand.

import { board } from "../../cards/board.js";
import { backs } from "../../cards/faces.js";
import { nameAt } from "../../cards/names.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { auctionPanel } from "./auction.js";
import { banners } from "./banners.js";
import { shownMove } from "./child_guide.js";
import { celebration } from "./children.js";
import { clueMark } from "./clues.js";
import { childStep, hasChild, isCovered, isMyTurn, playerAt } from "./facts.js";
import { pagePasses } from "./forced.js";
import { hand, handRoom, litMoves, moveFocus } from "./hand.js";
import { flightMs } from "./motion.js";
import { tapMove } from "./playing.js";
import { resultPanel } from "./result.js";
import { rivals } from "./seats.js";
import { briefing } from "./stakes.js";
import { pointedAt, pointer, tip } from "./tips.js";
import { topBar } from "./top_bar.js";
import { turnBar, turnNews } from "./turn.js";

/** @import {Playing, Table} from "./state.js" */

/**
 * Whether banners are drawn within the felt's layout. They float above it instead while a dialog or the
 * result covers it.
 * @param {Playing} state
 */
export const holdsBanners = (state) => store.dialogs.length === 0 && !state.match.result;

/** @param {Table} table @param {Playing} state */
export function felt(table, state) {
  const { match, you } = state;
  const over = match.result !== null && Date.now() >= table.resultDue;
  const covered = isCovered(table);
  const needsHand = isMyTurn(state) && !pagePasses(state);
  const seated = you.seats.length > 0;
  const child = state.traits.for_children;
  const point = (/** @type {string} */ card) => card === (pointedAt(table) ?? shownMove(table)) && pointer();
  const step = childStep(table);
  const [prompt] = step === "ask" && !shownMove(table) ? you.prompts : [];
  const asked = (/** @type {string} */ card) =>
    card === prompt?.move && ["after", "before"].includes(prompt.kind) && h("span.asked", {}, "?");
  const mine = {
    playable: litMoves(table),
    dragged: table.dragged,
    tap: (/** @type {string} */ card) => tapMove(table, card),
    mark: (/** @type {string} */ card) => [point(card), asked(card), clueMark(table, card)],
  };
  return h(
    "main.felt",
    {
      ".my-turn": isMyTurn(state),
      ".watching": !seated,
      ".tv": table.tv,
      ".passed-round": you.shared,
      ".child": hasChild(state),
      ".childs-game": child,
      ".counting": step === "ask" || step === "alone",
      "data-hand": handRoom(table, state),
      ".still": flightMs(state) === 0,
      "data-step": state.step,
      tabindex: -1,
      onkeydown: moveFocus,
    },
    topBar(table, state),
    h(
      "div.play",
      { inert: over },
      h("div.cloth"),
      rivals(table, state),
      h(
        "div.board-area",
        {},
        match.auction
          ? auctionPanel(table, state)
          : board(state, table.sizes.board, covered ? undefined : mine),
      ),
      h("div.notes", {}, !covered && (tip(table) || briefing(state)), holdsBanners(state) && banners(table)),
      turnNews(table, state),
      turnBar(table, state),
      seated && h("div.hand-area", {}, covered ? needsHand && cover(table) : hand(table, state, point)),
    ),
    over && (child ? celebration : resultPanel)(table, state),
  );
}

/** @param {Table} table */
function cover(table) {
  const { seat } = table.state.you;
  const name = nameAt(table.state, seat ?? 0);
  return h(
    "div.cover",
    {},
    backs(7, 11),
    h("p", {}, t("cover.hand_over", { name })),
    button(
      [avatar(playerAt(table.state, seat ?? 0).avatar), t("cover.show", { name })],
      () => [expectNewScreen(), update(table, { uncovered: seat })],
      "primary",
    ),
  );
}

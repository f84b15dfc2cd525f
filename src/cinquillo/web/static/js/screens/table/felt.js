// The table during a match: its parts put together.

import { board } from "../../cards/board.js";
import { backs } from "../../cards/faces.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { auctionPanel } from "./auction.js";
import { banners } from "./banners.js";
import { celebration } from "./children.js";
import { clueMark } from "./clues.js";
import { isCovered, isMyTurn, nameAt } from "./facts.js";
import { hand, handRoom, moveFocus } from "./hand.js";
import { flightMs } from "./motion.js";
import { tapMove } from "./playing.js";
import { resultPanel } from "./result.js";
import { rivals } from "./seats.js";
import { pointedAt, tip } from "./tips.js";
import { topBar } from "./top_bar.js";
import { turnBar, turnNews } from "./turn.js";

/** @import {Playing, Table} from "./state.js" */

/** The felt makes room for banners, unless something lies over it. @param {Playing} state */
export const holdsBanners = (state) => store.dialogs.length === 0 && !state.match.result;

/** @param {Table} table @param {Playing} state */
export function felt(table, state) {
  const { match, you } = state;
  const over = match.result !== null && Date.now() >= table.resultDue;
  const covered = isCovered(table);
  const seated = you.seats.length > 0;
  const child = state.traits.for_children;
  const point = (/** @type {string} */ card) =>
    card === pointedAt(table) && h("span.pointer", {}, icon("finger"));
  const mine = {
    playable: isMyTurn(state) ? you.legal_moves : [],
    dragged: table.dragged,
    tap: (/** @type {string} */ card) => tapMove(table, card),
    mark: (/** @type {string} */ card) => [point(card), clueMark(table, card)],
  };
  return h(
    "main.felt",
    {
      ".my-turn": isMyTurn(state),
      ".watching": !seated,
      ".tv": table.tv,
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
      h("div.notes", {}, !covered && tip(table), holdsBanners(state) && banners(table)),
      turnNews(table, state),
      turnBar(table, state),
      seated && h("div.hand-area", {}, covered ? isMyTurn(state) && cover(table) : hand(table, state, point)),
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
    backs(7),
    h("p", {}, t("cover.hand_over", { name })),
    button(
      t("cover.show", { name }),
      () => [expectNewScreen(), update(table, { uncovered: seat })],
      "primary",
    ),
  );
}

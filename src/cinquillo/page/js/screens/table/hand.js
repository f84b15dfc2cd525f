// Draws the player's hand, and moves the keyboard's focus within it.

import { cardFace, printedCard } from "../../cards/faces.js";
import { layOutHand } from "../../cards/hand_layout.js";
import { cardName, suitOf } from "../../cards/names.js";
import { store } from "../../store.js";
import { find, h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { shownMove } from "./child_guide.js";
import { startDrag } from "./dragging.js";
import { childStep, hasChild, isMyTurn, roundKey } from "./facts.js";
import { tapMove } from "./playing.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Playing, Table} from "./state.js" */

const ONE_ROW = 14;
const ONE_LARGE_ROW = 11;
// A hand of more cards than this is in large print only if the screen has this many pixels across for each.
const MOST_LARGE = 21;
const LARGE_PX = 13;
const SELECTED_PX = 10;

/** @param {Table} table @param {Playing} state */
const needs = ({ fullest, sizes }, state) => ({
  fullest,
  large: store.me.settings.large_cards && fullest <= Math.max(MOST_LARGE, sizes.hand.width / LARGE_PX),
  open: state.rules.skips || hasChild(state),
  // A child counts the pips.
  whole: hasChild(state),
});

/**
 * The moves to highlight as playable. A child who is meant to find the card gets no highlight until helped.
 * @param {Table} table
 */
export function litMoves(table) {
  const { state } = table;
  const [step, shown] = [childStep(table), shownMove(table)];
  if (step && step !== "show") return shown ? [shown] : [];
  return isMyTurn(state) ? state.you.legal_moves : [];
}

/**
 * Classifies how much height the hand needs. On a phone, a "crowded" hand takes two rows or more.
 * @param {Table} table @param {Playing} state
 */
export function handRoom(table, state) {
  const { fullest, large, open } = needs(table, state);
  return fullest > (large ? ONE_LARGE_ROW : ONE_ROW) || open ? "crowded" : "usual";
}

/** @param {Table} table @param {Playing} state @param {(card: string) => Child} mark draws the coach's mark on a card, if any */
export function hand(table, state, mark) {
  const size = table.sizes.hand;
  const { you, rules, match } = state;
  if (!size.width) return null;
  const playable = litMoves(table);
  const step = childStep(table);
  const offered = step && isMyTurn(state) ? you.hand : playable;
  const need = needs(table, state);
  // For a child who is meant to find the card, all cards get equal room. The layout then gives nothing away,
  // and does not shift when help comes.
  const clear = step && step !== "show" ? you.hand : playable;
  const finger = table.finger && { ...table.finger, legal: you.legal_moves };
  const { width, spots } = layOutHand(you.hand, clear, { ...size, ...need }, finger);
  const cards = you.hand.map((card, index) => {
    const dead = match.dead.flat().includes(card);
    const name = cardName(rules.family, card);
    const { x = 0, y = 0, turn = 0 } = spots[index] ?? {};
    const up = card === table.selected ? SELECTED_PX : 0;
    return h(
      "button.card",
      {
        type: "button",
        key: card,
        "data-card": card,
        ".playable": playable.includes(card),
        ".selected": card === table.selected,
        ".dragged": card === table.dragged,
        ".dimmed": playable.length > 0 && !playable.includes(card) && !dead,
        ".dead": dead,
        ".missed": card === table.child.miss?.card,
        ".new-suit": index > 0 && suitOf(card) !== suitOf(you.hand[index - 1] ?? ""),
        "aria-label": dead ? t("card.dead", { name }) : name,
        "aria-disabled": !offered.includes(card),
        style: `transform: translate(${x.toFixed(1)}px, ${(y - up).toFixed(1)}px) rotate(${turn.toFixed(1)}deg)`,
        onclick: () => tapMove(table, card),
        onpointerdown: offered.includes(card) ? (event) => startDrag(table, card, event) : null,
      },
      (need.large ? printedCard : cardFace)(rules.family, card),
      mark(card),
    );
  });
  const props = { key: `${roundKey(state)}/${you.seat}`, style: `--w: ${width}px` };
  return h("section.hand", { ...props, "aria-label": t("table.hand") }, cards);
}

/**
 * Handles the arrow keys anywhere on the felt. Left and right step through all the cards, and up and down
 * through the legal moves.
 * @param {KeyboardEvent} event
 */
export function moveFocus(event) {
  // Ignore a held Enter key. The focus moves on to the next legal move, so the key would play the whole hand.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || find(".result")) return;
  const anyCard = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const stops = [...document.querySelectorAll(anyCard ? ".hand .card" : ".hand .playable, .bid, .pass")];
  const here = stops.indexOf(/** @type {Element} */ (event.target));
  const next =
    stops.at(here < 0 ? Math.min(step, 0) : (here + step) % stops.length) ?? find(".cover .button");
  if (next instanceof HTMLElement) next.focus();
  event.preventDefault();
}

// Computes where each card of a hand goes. The hand is a fan, which opens up around the cards that can be
// played.

import { CARD_RATIO } from "./faces.js";
import { rankOf, suitOf } from "./names.js";

/** @import {Size} from "../ui/dom.js" */

// These sizes are fractions of a card's width.
const LIFT = 0.3;
const ARC = 0.1;
const MARGIN = 0.16;
const AT_REST = 0.7;
const SUIT_GAP = 0.5;
/** How far each row of cards lies below the one before, at the least. That leaves its ranks and suits clear. */
const ROW_DROP = 1.2;
/** The fraction of a card's width that must be visible to read a rank of one digit, or of two. */
const INDEX = { usual: { short: 0.25, long: 0.345 }, large: { short: 0.38, long: 0.52 } };

const FINGER = 44;
const NARROWEST = 46;
/** If cards would be narrower than this many pixels, another row is tried. */
const SMALL = 54;
const MOST_ROWS = 4;
const EDGE_DEGREES = 4;
/** How far a second tap may land from the first. The widest clearance is tried first. */
const SCATTER_PX = [28, 20, 14, 8];
/** The fraction of their spare spacing that cards may give up to make that clearance, in the order tried. */
const SQUEEZES = [0, 0.5, 1];

/**
 * @typedef {Size & {fullest: number, large: boolean, open: boolean, whole?: boolean}} Room
 *   `fullest` is the most cards held this round. With `open`, nearly any card may be playable. With `whole`,
 *   no row covers the pictures of another.
 * @typedef {{x: number, y: number, turn: number}} Spot
 * @typedef {{x: number, y: number, legal: string[]}} Finger where the last card was tapped, and the legal cards that must be kept away from that point
 */

/**
 * @param {string[]} cards
 * @param {string[]} playable
 * @param {Room} room
 * @param {Finger | null} [finger]
 * @returns {{width: number, spots: Spot[]}}
 */
export function layOutHand(cards, playable, room, finger) {
  const { width, perRow } = cardSize(room);
  const rows = Math.ceil(cards.length / perRow);
  const length = Math.ceil(cards.length / rows);
  const lift = width * (perRow < room.fullest ? LIFT / 2 : LIFT);
  const arc = rows > 1 || room.large ? 0 : width * ARC;
  const spare = room.height - width * CARD_RATIO - lift - arc;
  const drop = rows > 1 ? Math.min(width * CARD_RATIO + lift, spare / (rows - 1)) : 0;
  const top = lift + (spare - drop * (rows - 1)) / 2;
  const middle = (room.width - width) / 2;
  const spots = Array.from({ length: rows }, (_, row) => {
    const line = cards.slice(row * length, (row + 1) * length);
    const offsets = offsetsOf(line, playable, width, room);
    const half = (offsets.at(-1) ?? 0) / 2;
    const [y, centred] = [top + row * drop, offsets.map((offset) => middle + offset - half)];
    const touched =
      finger && finger.y > y - lift - FINGER / 2 && finger.y < y + width * CARD_RATIO + FINGER / 2;
    const xs = touched ? clearOf(finger, line, centred, playable, width, room) : centred;
    return xs.map((x, index) => {
      const out = ((offsets[index] ?? 0) - half) / Math.max(half, 2 * width);
      const raised = playable.includes(line[index] ?? "") ? lift : 0;
      return {
        x,
        y: y + arc * out * out - raised,
        turn: rows > 1 || room.large ? 0 : out * EDGE_DEGREES,
      };
    });
  });
  return { width, spots: spots.flat() };
}

/**
 * Chooses the cards' width and how many go in a row. Both depend on the fullest hand of the round and not the
 * current one, so cards keep their size as they are played.
 * @param {Room} room
 */
function cardSize({ width: across, height, fullest, large, open, whole }) {
  let best = { width: 0, perRow: fullest };
  for (let rows = 1; rows <= MOST_ROWS && best.width < SMALL * (large ? 1.6 : 1); rows++) {
    const perRow = Math.ceil(fullest / rows);
    const covered = Math.max(0, perRow - 1);
    // Leave room for two cards to be wholly visible, or in large print for most of a finger's width of them. In an `open`
    // hand, leave that much of every card.
    const clear = Math.min(covered, 2);
    const { short, long } = INDEX[large ? "large" : "usual"];
    const rest = 1 + 2 * marginOf(large) + ((2 * short + long) / 3) * (covered - clear);
    const byWidth = Math.min(
      large ? (across - clear * FINGER * 0.85) / rest : across / (rest + clear),
      open ? (across - covered * FINGER) / (1 + 2 * marginOf(large)) : across,
    );
    const tall =
      CARD_RATIO +
      (rows > 1
        ? LIFT / 2 + (rows - 1) * (whole ? CARD_RATIO + LIFT / 2 : ROW_DROP)
        : LIFT + (large ? 0 : ARC));
    const width = Math.floor(Math.min(byWidth, Math.max(NARROWEST, height / tall)));
    if (width > best.width) best = { width, perRow };
  }
  return { ...best, width: Math.max(best.width, NARROWEST) };
}

/**
 * The distance of each card in a row from the row's first card.
 * @param {string[]} line @param {string[]} playable @param {number} width @param {Room} room
 */
function offsetsOf(line, playable, width, room) {
  const covered = line.slice(0, -1);
  const gap = (/** @type {number} */ index) =>
    suitOf(line[index] ?? "") === suitOf(line[index + 1] ?? "") ? 0 : width * SUIT_GAP;
  /**
   * Each wish gives the width that a card would like to show. Wishes are granted in order until the room runs
   * out.
   * @type {((card: string, index: number) => number)[]}
   */
  const wishes = [
    (card) => indexWidth(card, width, room),
    (card) => (playable.includes(card) ? Math.min(width, FINGER) : 0),
    (card) => (playable.includes(card) ? width + 2 : 0),
    (_, index) => width * INDEX.usual.short + gap(index),
    (_, index) => width * (room.large ? 1.05 : AT_REST) + gap(index),
  ];
  let steps = covered.map(() => 0);
  let left = room.width - width * (1 + 2 * marginOf(room.large));
  for (const wish of wishes) {
    const more = covered.map((card, index) => Math.max(0, wish(card, index) - (steps[index] ?? 0)));
    const wanted = more.reduce((sum, each) => sum + each, 0);
    const share = wanted > left ? left / wanted : 1;
    steps = steps.map((step, index) => step + share * (more[index] ?? 0));
    left = Math.max(0, left - wanted);
  }
  const offsets = [0];
  for (const step of steps) offsets.push((offsets.at(-1) ?? 0) + step);
  return offsets;
}

/** @param {string} card @param {number} width @param {Room} room */
const indexWidth = (card, width, { large }) =>
  width * INDEX[large ? "large" : "usual"][rankOf(card).length > 1 ? "long" : "short"];

/** Large print needs all the width there is, so its hand is held straight, with next to no margin. @param {boolean} large */
const marginOf = (large) => (large ? 0.01 : MARGIN);

/**
 * Opens a gap in a row so that no legal card lies under the finger, and a second tap there plays nothing. The
 * cards move as little as possible. A row with no room for a gap stays as it is.
 * @param {Finger} finger @param {string[]} line @param {number[]} xs @param {string[]} playable @param {number} width @param {Room} room
 */
function clearOf(finger, line, xs, playable, width, room) {
  const at = (/** @type {number[]} */ list, /** @type {number} */ index) => list[index] ?? 0;
  const isLegal = (/** @type {number} */ index) => finger.legal.includes(line[index] ?? "");
  const edge = (width * marginOf(room.large)) / 2;
  const [low, high] = [Math.min(at(xs, 0), edge), Math.max(at(xs, xs.length - 1), room.width - width - edge)];

  /** Legal cards before `split` go to the left of the finger, and the rest to its right. @param {number} split @param {number} scatter @param {number[]} steps */
  function parted(split, scatter, steps) {
    const moved = [...xs];
    for (let n = split - 1; n >= 0; n--) {
      const clear = isLegal(n) ? finger.x - scatter - width : Infinity;
      moved[n] = Math.min(at(xs, n), clear, n < split - 1 ? at(moved, n + 1) - at(steps, n) : Infinity);
    }
    for (let n = split; n < xs.length; n++) {
      const clear = isLegal(n) ? finger.x + scatter : -Infinity;
      moved[n] = Math.max(at(xs, n), clear, n > split ? at(moved, n - 1) + at(steps, n - 1) : -Infinity);
    }
    return moved;
  }

  const distance = (/** @type {number[]} */ moved) =>
    moved.reduce((sum, x, n) => sum + Math.abs(x - at(xs, n)), 0);
  for (const scatter of SCATTER_PX)
    for (const squeeze of SQUEEZES) {
      const steps = line.slice(0, -1).map((card, n) => {
        const least = playable.includes(card) ? FINGER : indexWidth(card, width, room);
        const step = at(xs, n + 1) - at(xs, n);
        return step - squeeze * Math.max(0, step - least);
      });
      const [best] = Array.from({ length: xs.length + 1 }, (_, split) => parted(split, scatter, steps))
        .filter((moved) => at(moved, 0) >= low && at(moved, xs.length - 1) <= high)
        .sort((a, b) => distance(a) - distance(b));
      if (best) return best;
    }
  return xs;
}

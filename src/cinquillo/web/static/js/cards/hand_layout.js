// Where each card of a hand goes: as large as fits, with every playable card open to a finger.

import { CARD_RATIO } from "./faces.js";

/** @import {Size} from "../ui/dom.js" */

const TOUCH = 44;
const WIDEST = 132;
const NARROWEST = 46;
const MOST_ROWS = 6;

/** @typedef {{width: number, lift: number, spots: {x: number, y: number}[]}} Layout */

/** @typedef {Size & {shown: number}} Room `shown` is the least share of a card left uncovered. */

/** @param {boolean[]} playable @param {Room} size @returns {Layout} */
export function layOutHand(playable, size) {
  // First try to give every card a finger's width, so that none moves when the turn comes.
  for (const wide of [playable.map(() => true), playable]) {
    /** @type {Layout | null} */
    let best = null;
    for (let rows = 1; rows <= MOST_ROWS; rows++) {
      const layout = largest(wide, rows, size);
      // Another row has to earn its place.
      if (layout && (!best || layout.width > best.width * 1.15)) best = layout;
    }
    if (best) return best;
  }
  return arrange(playable, Math.ceil(playable.length / 12), NARROWEST, size).layout;
}

/** @param {boolean[]} wide @param {number} rows @param {Room} size */
function largest(wide, rows, size) {
  for (let width = WIDEST; width >= NARROWEST; width -= 2) {
    const { fits, layout } = arrange(wide, rows, width, size);
    if (fits) return layout;
  }
  return null;
}

/** @param {boolean[]} wide @param {number} rows @param {number} width @param {Room} size */
function arrange(wide, rows, width, size) {
  const height = width * CARD_RATIO;
  const lift = Math.round(width * 0.17);
  const spareHeight = size.height - lift - height;
  const drop = rows > 1 ? Math.min(height + lift, spareHeight / (rows - 1)) : 0;
  const top = lift + (spareHeight - drop * (rows - 1)) / 2;
  const perRow = Math.ceil(wide.length / rows);
  let fits = spareHeight >= 0 && (rows === 1 || drop >= Math.max(TOUCH, height * 0.55));
  const spots = [];
  for (let row = 0; row * perRow < wide.length; row++) {
    const covered = wide.slice(row * perRow, (row + 1) * perRow).slice(0, -1);
    const room = size.width - width;
    const even = Math.min(width + 5, room / covered.length);
    const fingers = covered.filter(Boolean).length;
    const squeezed = (room - fingers * TOUCH) / (covered.length - fingers);
    const steps = covered.map((isWide) => (even >= TOUCH ? even : isWide ? TOUCH : Math.min(even, squeezed)));
    const span = steps.reduce((sum, step) => sum + step, 0);
    fits &&= span <= room + 0.01 && steps.every((step) => step >= width * size.shown);
    let x = (room - span) / 2;
    for (const step of [...steps, 0]) {
      spots.push({ x, y: top + row * drop });
      x += step;
    }
  }
  return { fits, layout: { width, lift, spots } };
}

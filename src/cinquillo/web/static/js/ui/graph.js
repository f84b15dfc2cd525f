// A line of chances from 0 to 1.

import { h } from "./dom.js";

/** @typedef {{x: number, y: number, kind?: string}} Point x runs from 0 to 1 too */

const [WIDTH, HEIGHT, MARGIN, LABEL] = [320, 96, 8, 22];

/** @param {string} label @param {Point[]} points @param {{par?: number, cursor?: number}} [guides] */
export function graph(label, points, { par, cursor } = {}) {
  const across = (/** @type {number} */ x) => MARGIN + x * (WIDTH - 2 * MARGIN);
  const up = (/** @type {number} */ y) => HEIGHT - MARGIN - y * (HEIGHT - 2 * MARGIN);
  const line = points.map(({ x, y }, index) => `${index ? "L" : "M"}${across(x)} ${up(y)}`).join("");
  const marks = points.map(({ x, y, kind }) => {
    const [left, top] = [across(x), up(y)];
    // A mistake is a cross, so that it does not differ by colour alone.
    if (kind === "mistake") return h("path.mistake", { d: `M${left - 4} ${top - 4}l8 8m0 -8l-8 8` });
    return kind && h("path.dot", { d: `M${left} ${top}h0` });
  });
  return h(
    "svg.graph",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    points.length > 1 && h("path.area", { d: `${line}V${up(0)}H${across(points[0]?.x ?? 0)}z` }),
    par !== undefined && h("path.par", { d: `M${across(0)} ${up(par)}H${across(1)}` }),
    h("path.line", { d: line }),
    cursor !== undefined && h("path.cursor", { d: `M${across(cursor)} ${LABEL}V${HEIGHT}` }),
    marks,
  );
}

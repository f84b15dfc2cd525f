// A line graph with marked points and a cursor that can be moved by tap or keyboard.

import { h } from "./dom.js";
import { icon } from "./pictures.js";

/** @typedef {{x: number, y: number, kind?: string}} Point */
/** @typedef {{at: number, text: string, go: (x: number) => unknown}} Cursor */

const SNAP_PX = 22;
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

/**
 * @param {string} label
 * @param {Point[]} points
 * @param {{last: number, ticks: [number, string][], cursor: Cursor}} axes x runs from 0 to `last`, and y from the
 *   first tick, at the bottom, to the last
 */
export function graph(label, points, { last, ticks, cursor }) {
  const [bottom, top] = [ticks[0]?.[0] ?? 0, ticks.at(-1)?.[0] ?? 1];
  const across = (/** @type {number} */ x) => (100 * x) / last;
  const down = (/** @type {number} */ y) => (100 * (top - y)) / (top - bottom);
  const line = points.map(({ x, y }, index) => `${index ? "L" : "M"}${across(x)} ${down(y)}`).join("");
  const marked = points.filter(({ kind }) => kind);
  return h(
    "div.graph",
    { "aria-label": label, ...asSlider(cursor, last, marked) },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
      points.length > 1 && h("path.area", { d: `${line}V100H${across(points[0]?.x ?? 0)}z` }),
      h("path.rule", { d: ticks.map(([y]) => `M0 ${down(y)}H100`).join("") }),
      h("path.cursor", { d: `M${across(cursor.at)} -4V104` }),
      h("path.line", { d: line }),
    ),
    ticks.map(([y, text]) => h("span.tick", { style: `top: ${down(y)}%` }, text)),
    marked.map(({ x, y, kind }) =>
      // A mistake is a cross, so that it does not differ by colour alone.
      h(
        `span.point.${kind}`,
        { style: `left: ${across(x)}%; top: ${down(y)}%` },
        kind === "mistake" && icon("close"),
      ),
    ),
  );
}

/**
 * The properties that make the graph a slider. A finger is wider than one step, so a tap near a marked point
 * snaps to that point.
 * @param {Cursor} cursor @param {number} last @param {Point[]} marked
 */
function asSlider({ at, text, go }, last, marked) {
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onclick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const tapped = ((clientX - left) / width) * last;
    const [near] = marked.map(({ x }) => x).sort((a, b) => Math.abs(a - tapped) - Math.abs(b - tapped));
    go(near !== undefined && (Math.abs(near - tapped) * width) / last < SNAP_PX ? near : Math.round(tapped));
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = KEYS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    go(at + step);
  }
  const values = { "aria-valuemin": 0, "aria-valuemax": last, "aria-valuenow": at, "aria-valuetext": text };
  return { role: "slider", tabindex: 0, ...values, onclick, onkeydown };
}

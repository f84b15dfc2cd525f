// Draws a player's name so that it can be told from the others even where there is little room for it.

import { h } from "../../ui/dom.js";

/** @import {PadState} from "../../protocol.js" */

/** How many letters of a name the narrowest column is sure to show. */
const SHOWN = 3;

/** @param {string} name @returns {string[]} */
const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];
const plain = (/** @type {string} */ letter) => letter.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Splits a name where it first differs from each name that begins like it. Each part is shortened on its own,
 * so what tells two names apart always shows: "María / José", or "Fran… / a" beside "Fran… / o".
 * @param {string} name @param {string[]} names
 * @returns {string[][]} the lines, which start at words, each as one or two pieces
 */
function distinctParts(name, names) {
  const letters = lettersOf(name);
  const forks = names
    .map(lettersOf)
    .map((other) => letters.findIndex((letter, at) => plain(letter) !== plain(other[at] ?? "")))
    .filter((at) => at >= SHOWN)
    .map((at) => (letters[at] === " " ? at + 1 : at))
    .sort((a, b) => a - b);
  const starts = [...new Set([0, ...forks.map((at) => letters.lastIndexOf(" ", at) + 1)])];
  return starts.map((start, line) => {
    const end = starts[line + 1] ?? letters.length;
    const fork = forks.find((at) => at >= start + SHOWN && at < end) ?? end;
    return [letters.slice(start, fork).join(""), letters.slice(fork, end).join("")].filter(Boolean);
  });
}

/** @param {PadState} pad @param {number} seat */
export function distinctName({ seats }, seat) {
  const names = seats.map(({ name }) => name);
  const name = names[seat] ?? "";
  const lines = distinctParts(name, names);
  if (lines.flat().length < 2) return h("bdi.name", {}, name);
  return h(
    "bdi.name.in-parts",
    { role: "img", "aria-label": name },
    lines.map((pieces) =>
      h(
        "span",
        {},
        pieces.map((piece) => h("span", {}, piece)),
      ),
    ),
  );
}

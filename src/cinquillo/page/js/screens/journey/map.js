// The map of Spain, with the road and a pin for each stop.

import { pageFile } from "../../files.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";

/** @import {StopState} from "../../protocol.js" */

/** The size of decks/map.svg, in the units of a stop's `place`. */
const [WIDTH, HEIGHT] = [100, 86];

/** @param {StopState[]} stops @param {string} kind */
const road = (stops, kind) =>
  stops.length > 1 && h(`path.${kind}`, { d: `M${stops.map(({ place }) => place.join(" ")).join("L")}` });

/**
 * The pins are a short cut for a finger. A keyboard or a screen reader has the list of stops.
 * @param {StopState[]} stops @param {StopState} chosen @param {(stop: StopState) => unknown} choose
 */
export function map(stops, chosen, choose) {
  const reached = stops.filter(({ open }) => open);
  const pins = stops.map((stop, index) => {
    const [x, y] = stop.place;
    const looks = { ".won": stop.won_ms !== null, ".open": stop.open, ".chosen": stop === chosen };
    const style = `left: ${(100 * x) / WIDTH}%; top: ${(100 * y) / HEIGHT}%`;
    return h(
      "span.pin",
      { key: stop.town, style, onclick: () => choose(stop), ...looks },
      stop.won_ms === null ? index + 1 : icon("check"),
    );
  });
  return h(
    "div.spain",
    { "aria-hidden": true },
    h("img", { src: pageFile("decks/map.svg"), alt: "" }),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      road(stops.slice(reached.length - 1), "ahead"),
      road(reached, "behind"),
    ),
    pins,
  );
}

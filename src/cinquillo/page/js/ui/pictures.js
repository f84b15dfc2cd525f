// Icons, avatars, and whatever else comes from a sprite.

import { find, h } from "./dom.js";

/** @type {Record<string, string>} */
const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  play: "M7 4l13 8-13 8z",
  bulb: "M9 17c0-3-3.5-4-3.5-8a6.5 6.5 0 0113 0c0 4-3.5 5-3.5 8zM10 21h4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  finger:
    "M8 14V3.5a1.7 1.7 0 013.4 0V10c.6-1.6 3-1.2 3 .6.8-1.4 3-.9 3 .9.9-1.1 2.8-.6 2.8 1V16c0 4-2.5 6-6.2 6-3.5 0-5-1.5-6.5-3.8L4.4 14c-.9-1.6 1-2.8 2.2-1.5z",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  arrow: "M3 12h17M13 5l7 7-7 7",
  jump: "M2 18C4 3 16 3 20 17M14 14l6 4 3-7",
  skip: "M4 5l7 7-7 7M13 5l7 7-7 7",
  search: "M10 3a7 7 0 100 14 7 7 0 000-14M15 15l6 6",
  wait: "M5 3h14M5 21h14M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  down: "M6 9l6 6 6-6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 010 6M19 6a8 8 0 010 12",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  rules: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  talk: "M4 5h16v11h-8l-5 4v-4H4zM8 9h8M8 12.5h5",
  people:
    "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7M2 20c0-8 14-8 14 0M16 4.5a3.3 3.3 0 010 6.3M18.5 14.5c2.3 1 3.5 3 3.5 5.5",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  cards: "M8 3h11v15H8zM5 7v14h11",
  sheet: "M5 3h14v18H5zM5 8h14M12 8v13M8 12h1M15 12h1M8 16h1M15 16h1",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  home: "M3 11l9-8 9 8M6 9v11h12V9",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1.5-4.5 3-6 0 2 1 3 2 3 1-3-0.5-6 2-10z",
  crown: "M3 8l4.5 4L12 5l4.5 7L21 8l-2 11H5z",
  robot: "M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3",
  away: "M20 14a8.5 8.5 0 11-10-10 7 7 0 0010 10",
  check: "M5 13l5 5 9-11",
  chips: "M4 7c0-4 16-4 16 0S4 11 4 7v10c0 4 16 4 16 0V7M4 12c0 4 16 4 16 0",
  screen: "M3 5h18v12H3zM8 21h8",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  phone: "M7 2h10a1 1 0 011 1v18a1 1 0 01-1 1H7a1 1 0 01-1-1V3a1 1 0 011-1M12 7v8M9 12l3 3 3-3",
  share: "M8 9H5v12h14V9h-3M12 15V2M8.5 5.5L12 2l3.5 3.5",
  add: "M7 3h10a4 4 0 014 4v10a4 4 0 01-4 4H7a4 4 0 01-4-4V7a4 4 0 014-4M12 8v8M8 12h8",
  bell: "M4 17h16c-2-2-2-4-2-7a6 6 0 00-12 0c0 3 0 5-2 7M10 20.5h4",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5v.1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  unlock: "M3 11h14v10H3zM13 11V6a4 4 0 018 0v2",
  leave: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
};

/** Sprites are put in the page itself, so that cards still draw while it is offline. @param {string} svg */
export function addSprite(svg) {
  find("#sprites")?.append(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

/**
 * The images made so far, by symbol id and variant. Holding on to an Image keeps it decoded in the browser's cache.
 * @type {Map<string, {url: string, image: HTMLImageElement}>}
 */
const images = new Map();

/**
 * Returns a data URL for a sprite's symbol and the parts that it uses, or null until the sprite has loaded.
 * Cards are drawn as images because each has hundreds of shapes, which as inline SVG would be styled and
 * painted in every frame.
 * @param {string} id @param {(symbol: Element) => void} [redraw] makes a variant, by changing a copy of the symbol
 */
export function imageOf(id, redraw) {
  const key = redraw ? `${id} ${redraw.name}` : id;
  const [known, symbol] = [images.get(key), document.getElementById(id)];
  if (known || !symbol) return known?.url ?? null;
  const copy = /** @type {Element} */ (symbol.cloneNode(true));
  redraw?.(copy);
  const ids = new Set([id]);
  let parts = "";
  for (const each of ids) {
    const part = (each === id ? copy : document.getElementById(each))?.outerHTML ?? "";
    for (const [, used = ""] of part.matchAll(/href="#(.*?)"/g)) ids.add(used);
    parts += part;
  }
  const viewBox = symbol.getAttribute("viewBox");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}"><defs>${parts}</defs><use href="#${id}"/></svg>`;
  const url = `data:image/svg+xml,${svg.replaceAll("%", "%25").replaceAll("#", "%23")}`;
  images.set(key, { url, image: Object.assign(new Image(), { src: url }) });
  return url;
}

/** @param {string} name */
export const avatar = (name) =>
  h("svg.avatar", { viewBox: "0 0 100 100", "aria-hidden": true }, h("use", { href: `#avatar-${name}` }));

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

// Which screen each address shows. Addresses are fragments, so no server or proxy logs them.

import { backend } from "./backend/index.js";
import { homeScreen } from "./screens/home.js";
import { afterEngine } from "./screens/shared/engine.js";
import { showLate, withStyles } from "./screens/shared/late.js";
import { tableScreen } from "./screens/table/screen.js";
import { store, update } from "./store.js";
import { show } from "./ui/page.js";

/**
 * A place is the first word of an address, as `t` in `#/t/ID/tv`.
 * @typedef {object} Place
 * @property {(id: string, mode?: string, key?: string) => unknown} open gets the rest of the address, in parts
 * @property {RegExp} [link] matches the rest of a shared link, without the full stop or bracket that often follows it in a message
 * @property {(id: string) => unknown} [needsEngine] whether the app's engine must be ready first
 */

/**
 * Makes a place whose code, styles and words are fetched when it is first opened.
 * @template Code
 * @param {{
 *   load: () => Promise<Code>,
 *   styles: string[],
 *   screen: (code: Code, id: string, mode?: string, key?: string) => import("./store.js").Screen<any>,
 * } & Omit<Place, "open">} place
 * @returns {Place}
 */
const late = ({ load, styles, screen, ...rest }) => ({
  ...rest,
  open: (...parts) =>
    showLate(
      () => withStyles(load(), ...styles),
      (code) => screen(code, ...parts),
    ),
});

const always = () => true;
const showHome = () => show(homeScreen());

// These screens load together. A record opened from a file in the history would be lost if loading the
// review's code later forced a reload.
const past = {
  load: () =>
    Promise.all([
      import("./screens/history/screen.js"),
      import("./screens/review/screen.js"),
      import("./screens/history/skill.js"),
      import("./screens/table/nearby.js"),
    ]),
  styles: ["history", "difference", "review"],
  needsEngine: always,
};
const hubs = { load: () => import("./screens/hubs.js"), styles: ["hubs"] };
const journey = {
  load: () => import("./screens/journey/index.js"),
  styles: ["journey", "prizes"],
  needsEngine: always,
};
const challenges = {
  load: () => import("./screens/challenges/index.js"),
  styles: ["challenges"],
  needsEngine: always,
};
const room = late({
  load: () => import("./screens/room/screen.js"),
  styles: ["room"],
  screen: (code) => code.roomScreen(),
});

/** @type {Record<string, Place>} */
const PLACES = {
  t: {
    link: /^\/[\da-f]+(\/tv|\/seat|\/key\/[\w-]{1,32})?/,
    open: (id, mode, key) => show(tableScreen(id, mode, key)),
  },
  help: late({
    load: () => Promise.all([import("./screens/help/screen.js"), import("./screens/table/nearby.js")]),
    styles: [],
    screen([{ helpScreen }, { nearTable }], id) {
      const help = helpScreen(id);
      // In a lobby, the host may change the rules while someone reads them.
      return nearTable(id, help, (table) => update(help.state, { table }));
    },
  }),
  history: late({ ...past, screen: ([{ historyScreen }], id) => historyScreen(id) }),
  skill: late({ ...past, screen: ([, , { skillScreen }]) => skillScreen() }),
  review: late({
    ...past,
    screen: ([, { reviewScreen }, , { nearTable }], source, id = "", key) =>
      nearTable(source === "t" && id, reviewScreen(source, id, key)),
  }),
  learn: late({ ...hubs, screen: (code) => code.learnScreen() }),
  challenges: late({ ...hubs, screen: (code) => code.challengesScreen() }),
  journey: late({ ...journey, screen: (code) => code.journeyScreen() }),
  achievements: late({ ...journey, screen: (code) => code.achievementsScreen() }),
  c: late({ ...challenges, link: /^\/([\da-f]{16}|[\w-]+)/, screen: (code, id) => code.receivedScreen(id) }),
  tallies: late({ ...challenges, screen: (code) => code.rivalsScreen() }),
  room: { open: () => (store.me.features?.includes("room") ? room.open("") : showHome()) },
  puzzles: late({
    load: () => import("./screens/puzzles/screen.js"),
    styles: ["puzzles", "difference"],
    needsEngine: always,
    screen: (code, id) => code.puzzlesScreen(id),
  }),
  daily: late({
    load: () => import("./screens/daily/screen.js"),
    styles: ["daily", "tries", "league"],
    needsEngine: always,
    screen: (code) => code.dailyScreen(),
  }),
  // A link to rules is left whole, since the service parses it.
  r: late({
    load: () => import("./screens/house/index.js"),
    styles: ["house"],
    needsEngine: always,
    screen: (code, id) => code.receivedScreen(id),
  }),
  pad: late({
    load: () => import("./screens/pad/index.js"),
    styles: ["pad"],
    needsEngine: (id) => !backend.server || !id,
    screen: (code, id, group) => code.screenAt(id, group),
  }),
  g: late({
    link: /^\/[\da-f]+(\/[\w-]{1,32}){0,2}/,
    load: () => import("./screens/groups/index.js"),
    styles: ["groups", "tries", "league", "adding"],
    // The ways to play are drawn without the engine, since one of them leads to the family's own address.
    needsEngine: (id) => !backend.server && id,
    screen: (code, id, part, dayPass) => code.screenAt(id, part, dayPass),
  }),
  tournament: late({
    link: /^\/[\da-f]{16}(\/tv)?/,
    load: () => import("./screens/tournament/index.js"),
    styles: ["tournament", "adding"],
    needsEngine: () => !backend.server,
    screen: (code, id, more) => code.screenAt(id, more),
  }),
  you: late({
    load: () => import("./screens/you/index.js"),
    styles: ["you"],
    needsEngine: () => !backend.server,
    screen: (code, part) => code.screenAt(part),
  }),
  privacy: late({
    load: () => import("./screens/privacy.js"),
    styles: ["you"],
    screen: (code) => code.privacyScreen(),
  }),
};

/** Shows the screen at the current address, or home if there is none. */
export function route() {
  const [, name = "", rest = ""] = location.hash.match(/^#\/([a-z]+)(.*)/) ?? [];
  const place = Object.hasOwn(PLACES, name) && PLACES[name];
  if (!place) return showHome();
  const [, id = "", mode, key] = (place.link?.exec(rest)?.[0] ?? rest).split("/");
  const open = () => place.open(id, mode, key);
  return place.needsEngine?.(id) ? afterEngine(open) : open();
}

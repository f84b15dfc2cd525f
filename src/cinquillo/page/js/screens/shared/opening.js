// Going to a table. Every way of opening or finding one comes through here, so a double tap opens one.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { today } from "./days.js";
import { afterEngine, engineReady } from "./engine.js";
import { complain } from "./problems.js";
import { loadProfile } from "./profile.js";

/** @import {NewTable} from "../../protocol.js" */

const WAITING = "#/waiting";

/** @param {() => Promise<{id: string, place?: string}>} find @param {"assign" | "replace"} [how] */
export function goToTable(find, how = "assign") {
  return once("table", async () => {
    const { screen } = store;
    const { id, place = "t" } = await find();
    if (store.screen !== screen) return; // they have gone elsewhere meanwhile
    expectNewScreen();
    location[how](`#/${place}/${id}`);
    await new Promise((arrived) => addEventListener("hashchange", arrived, { once: true }));
    loadProfile().catch(() => {}); // so that home can offer it, even if the connection has gone by then
  }).catch(complain);
}

/** Without a `day`, today's, unless last night's is unfinished. @param {string} [day] */
export const openDaily = (day) => openTable({ kind: "daily", today: today(), day });

/** @param {NewTable} [wanted] */
export function openTable(wanted = {}) {
  function open() {
    const { game, house, level, pace, name, avatar } = store.me.settings;
    const child_help = wanted.kind === "child" ? store.me.settings.child_help : null;
    return backend.openTable({ game, house, level, pace, name, avatar, child_help, ...wanted });
  }
  // Going back to a challenge's link would open another table.
  if (engineReady()) return goToTable(open, wanted.challenge ? "replace" : "assign");
  expectNewScreen();
  // The wait has an address of its own, so that Back calls it off.
  if (!wanted.challenge && location.hash !== WAITING) history.pushState(null, "", WAITING);
  return afterEngine(async () => {
    const { screen } = store;
    await goToTable(open, "replace");
    if (store.screen === screen) location.replace("#/"); // it was refused
  }, true);
}

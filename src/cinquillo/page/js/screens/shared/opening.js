// Opens tables and navigates to them. Every way of opening or finding a table goes through `goToTable`, so
// that a double tap opens only one.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { today } from "./days.js";
import { afterEngine, engineReady } from "./engine.js";
import { autoPlay } from "./player_fields.js";
import { complain } from "./problems.js";
import { loadProfileQuietly } from "./profile.js";
import { chosenRivals } from "./rivals.js";

/** @import {NewTable} from "../../protocol.js" */

const WAITING = "#/waiting";

/** @param {() => Promise<{id: string, place?: string}>} find @param {"assign" | "replace"} [how] */
export function goToTable(find, how = "assign") {
  return once("table", async () => {
    const { screen } = store;
    const { id, place = "t" } = await find();
    // The player has gone to another screen meanwhile.
    if (store.screen !== screen) return;
    expectNewScreen();
    location[how](`#/${place}/${id}`);
    await new Promise((arrived) => addEventListener("hashchange", arrived, { once: true }));
    // Load the profile now, so that the home screen can offer this table even if the connection is lost
    // later.
    loadProfileQuietly();
  }).catch(complain);
}

/**
 * Opens the daily deal of `day`. With no `day`, opens today's deal, or last night's if that is unfinished.
 * @param {string} [day]
 */
export const openDaily = (day) => openTable({ kind: "daily", today: today(), day });

/** @param {NewTable} [wanted] */
export function openTable(wanted = {}) {
  function open() {
    const { game, house, level, pace, name, avatar } = store.me.settings;
    const child_help = wanted.kind === "child" ? store.me.settings.child_help : null;
    // What is played for people at a shared table is the same for all, so one person's setting does not decide.
    const auto_play = wanted.shared ? "passes" : autoPlay();
    const rivals = wanted.kind || wanted.shared ? [] : chosenRivals(wanted.house).map(({ id }) => id);
    return backend.openTable({
      rivals,
      game,
      house,
      level,
      pace,
      name,
      avatar,
      child_help,
      auto_play,
      ...wanted,
    });
  }
  const forSeveralDevices = backend.server && wanted.shared && !wanted.one_device;
  // A challenge's link is replaced in the history, because going back to it would open another table.
  if (engineReady() || forSeveralDevices) return goToTable(open, wanted.challenge ? "replace" : "assign");
  expectNewScreen();
  // The waiting screen has an address of its own, so that Back cancels the wait.
  if (!wanted.challenge && location.hash !== WAITING) history.pushState(null, "", WAITING);
  return afterEngine(async () => {
    const { screen } = store;
    await goToTable(open, "replace");
    // Still being on the waiting screen means that the table was refused.
    if (store.screen === screen) location.replace("#/");
  }, true);
}

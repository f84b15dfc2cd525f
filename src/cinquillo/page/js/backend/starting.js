// When an app that has a server starts its engine: at once if the engine is stored or the device has what a
// screen asks for, and otherwise once the download will not slow the first screens.

import { claimStorage } from "../storage_name.js";
import { recalled } from "./device/copies.js";
import { startEngine } from "./device/engine.js";
import { hasEngine, holds, isWorthStarting } from "./device/holdings.js";
import { report, status } from "./device/status.js";
import { ahead, feeds, unmarkAhead } from "./handover.js";
import { httpBackend as server } from "./http.js";
import { isBorrowed } from "./reach.js";

/** @import {App} from "./interface.js" */

/** How long a first visit's download waits after the first screen, and after a table is opened. */
const QUIET_MS = 2500;

/** @param {App} app */
export function engineStarter(app) {
  let [started, postponed] = [false, 0];
  // The device keeps a copy of its profile only once it has been answering. The first screen is drawn from
  // that copy before the cache is searched for the engine, which in WebKit holds up every other file.
  const wasLocal = !isBorrowed() && recalled("me") !== null;
  report({ local: wasLocal, usable: !isBorrowed(), connected: navigator.onLine });
  /** @type {Promise<boolean> | undefined} */
  let searching;

  /** Resolves, to whether the engine is stored, once it is known which side answers. */
  function launched() {
    searching ??= Promise.all([hasEngine(app.parts), claimStorage()]).then(([stored]) => {
      report({ local: status.usable && stored && wasLocal });
      return stored;
    });
    return searching;
  }

  function startNow() {
    if (!started && status.usable) startEngine(app.parts, `${server.root}api/sync`);
    started ||= status.usable;
  }

  async function start() {
    const stored = await launched();
    clearTimeout(postponed);
    if (stored) startNow();
    else
      postponed = setTimeout(async () => status.usable && (await isWorthStarting()) && startNow(), QUIET_MS);
  }

  /** @param {string} id */
  function noteHeld(id) {
    if (ahead().includes(id)) unmarkAhead([id]);
    if (!status.held.includes(id)) report({ held: [...status.held, id] });
    startNow();
  }

  /**
   * Whether the device answers for a table, a pad, a group or a tournament. It does not need the engine to know.
   * @param {string} id
   */
  async function isHeld(id) {
    if (!status.usable || [...feeds].some((feed) => feed.id === id)) return false;
    if (ahead().includes(id) && status.connected) return false;
    const held = status.held.includes(id) || (await holds(id));
    if (held) noteHeld(id);
    return held;
  }

  return { launched, start, noteHeld, isHeld, hasStarted: () => started };
}

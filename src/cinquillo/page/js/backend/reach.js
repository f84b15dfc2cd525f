// What the app knows of its server: whether it answers, and the profile and the pads that it gives this browser.

import { keep, recalled, stopKeeping } from "./device/copies.js";
import { report, status } from "./device/status.js";
import { briefly } from "./device/time_limit.js";
import { askOnce } from "./http.js";
import { lastAnswer } from "./last_answer.js";
import { asProblem } from "./problem.js";

/** @import {Me} from "../protocol.js" */

const PROBE_MS = 4000;

let probe = 0;
/** Once borrowed, the page stays off the device's storage until it is reloaded. */
let seenBorrowed = false;
/** @type {Promise<unknown> | null} */
let welcome = null;

export const isBorrowed = () => seenBorrowed || Boolean(recalled("borrowed"));

/** @param {boolean} connected */
export function noteConnection(connected) {
  report({ connected });
  clearTimeout(probe);
  if (!connected) probe = setTimeout(() => document.hidden || askAgain(), PROBE_MS);
}

export const askAgain = () => serverProfile.refresh().catch(() => {});

/** @returns {Promise<Me>} */
async function askProfile() {
  const asked = askOnce("me", []);
  welcome ??= briefly(asked);
  const me = await asked.catch((error) => {
    noteConnection(asProblem(error).code !== "offline");
    throw error;
  });
  keep("borrowed", Boolean(me.borrowed));
  if (me.borrowed) {
    seenBorrowed = true;
    stopKeeping("borrowed");
    report({ usable: false, local: false });
  }
  noteConnection(true);
  return me;
}

export const serverProfile = lastAnswer("profile", askProfile);

export const serverPads = lastAnswer("pads", async () => {
  await welcomed();
  return askOnce("pads", []);
});

/** Notes that something has changed on the server. */
export function outdateAnswers() {
  for (const kept of [serverProfile, serverPads]) kept.outdate();
}

/** Resolves once the server has had its chance to give this browser a cookie, which other calls need. */
export function welcomed() {
  if (!welcome) askAgain();
  return welcome;
}

export function watchConnection() {
  addEventListener("offline", () => noteConnection(false));
  for (const back of ["online", "visibilitychange"])
    addEventListener(back, () => status.connected || document.hidden || askAgain());
}

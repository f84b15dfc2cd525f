// Keeps the device synchronised at the moments that only the page knows of, and acts on how each run ends.

import { askEngine } from "./device/engine.js";
import { forgetDevice } from "./device/forgetting.js";
import { updateWhenIdle } from "./device/outdated.js";
import { announceNews, report, status, watchApp } from "./device/status.js";
import { within } from "./device/time_limit.js";
import { handOver } from "./handover.js";
import { httpBackend as server } from "./http.js";
import { askAgain, noteConnection } from "./reach.js";

/** @import {AppStatus, SyncStatus} from "./interface.js" */

const CATCHING_UP_MS = 5000;

/** @type {SyncStatus} */
const NEVER = {
  busy: false,
  unsaved: false,
  caught_up: false,
  whole: false,
  received: 0,
  refused: 0,
  problem: null,
};

/** @returns {Promise<SyncStatus>} */
export async function synchronise() {
  const canRun = status.usable && (status.local || status.engine === "ready");
  return (canRun && (await askEngine("synchronise").catch(() => null))) || (status.sync ?? NEVER);
}

/** Synchronises, if the server can be reached and it does not take long. */
export const catchUp = () => status.connected && within(CATCHING_UP_MS, synchronise());

export function keepSynchronised() {
  watchEngine();
  for (const moment of ["visibilitychange", "online"])
    addEventListener(moment, () => status.local && synchronise());
}

/** Acts on each change in the engine's status. */
function watchEngine() {
  /** @type {AppStatus} */
  let before = status;
  watchApp((now) => {
    const was = before;
    before = now;
    if (["unsupported", "broken"].includes(now.engine) || now.storage === "forbidden")
      report({ usable: false, local: false });
    if (was.local !== now.local) report({ news: status.news + 1 });
    if (now.connected && !was.connected && now.engine === "ready") synchronise();
    if (now.sync && now.sync !== was.sync) noteSync(now.sync, was.sync ?? NEVER);
    if (now.engine !== was.engine || (was.sync?.problem && !now.sync?.problem)) handOver();
  });
}

/** @param {SyncStatus} now @param {SyncStatus} was */
function noteSync({ problem, received }, was) {
  if (received !== was.received) announceNews();
  if (problem === was.problem) return;
  if (problem === "forgotten") forgetDevice();
  else if (problem === "app_older") updateWhenIdle(server.root);
  else if (problem === "no_device") askAgain().then(synchronise);
  else if (problem === "borrowed") askAgain();
  else if (problem === "offline" || !problem) noteConnection(!problem);
}

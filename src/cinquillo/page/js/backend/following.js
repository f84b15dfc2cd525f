// Follows a call in an app that has a server: on the device if that has the subject, and otherwise on the server
// until handover.js moves it.

import { holds } from "./device/holdings.js";
import { keptTables } from "./device/index.js";
import { status } from "./device/status.js";
import { ahead, feeds, handOver, noteState } from "./handover.js";
import { httpBackend as server } from "./http.js";
import { noteConnection, outdateAnswers, welcomed } from "./reach.js";
import { synchronise } from "./synchronising.js";

/** @import {App, Backend, News} from "./interface.js" */

/**
 * @param {App} app @param {Backend} device @param {ReturnType<typeof import("./starting.js").engineStarter>} starter
 * @returns {Backend["follow"]}
 */
export function followEitherSide(app, device, { hasStarted, isHeld, noteHeld }) {
  return (name, id, query, tell) => {
    /** @type {import("./handover.js").Feed} */
    const feed = { name, id, own: null, move };
    let [stop, stopped, heard, ended] = [() => {}, false, false, false];

    /** @param {any} state */
    function move(state) {
      followDevice();
      tell({ state, moved: true });
    }

    function followDevice() {
      stop();
      feeds.delete(feed);
      noteHeld(id);
      stop = device.follow(name, id, query, (news) =>
        "problem" in news && !status.usable ? followServer() : tell(news),
      );
    }

    /** @param {News<any>} news */
    async function hear(news) {
      tell(news);
      if ("problem" in news) {
        if (news.problem.code !== "offline") return;
        noteConnection(false);
        // The device's copy may lack the last moves, but it is the only one within reach.
        if (!heard && status.usable && (await holds(id)) && !heard && feeds.has(feed)) followDevice();
        return;
      }
      heard = true;
      noteConnection(true);
      outdateAnswers();
      if (name === "table" || name === "pad") noteState(feed, news.state);
      // A shared match that has just ended is in the server's history, and not yet in the device's.
      const wasOver = ended;
      ended = news.state.match?.winners.length > 0;
      if (ended && !wasOver) synchronise();
    }

    async function followServer() {
      stop();
      feeds.add(feed);
      if (!status.connected) tell({ problem: { code: "offline", params: {} }, fatal: false });
      await welcomed();
      if (!stopped) stop = server.follow(name, id, query, hear);
    }

    // At a launch the table is drawn from its copy at once, since WebKit is slow to open its storage.
    const isLaunch =
      status.local && !hasStarted() && name === "table" && !query.screen && !ahead().includes(id);
    const copy = /** @type {any} */ (isLaunch && keptTables(app).find((state) => state.id === id));
    if (copy) queueMicrotask(() => stopped || tell({ state: { ...copy, countdown: null } }));
    isHeld(id).then((held) => stopped || (held ? followDevice() : followServer()));
    return () => {
      stopped = true;
      stop();
      feeds.delete(feed);
      if (name === "table" && status.local) synchronise();
      handOver();
    };
  };
}

// The backend of an app that has a server. It sends each call to the side that sides.js chooses, and keeps
// the device synchronised at the moments that only the page knows of.

import { claimStorage } from "../storage_name.js";
import { CALLS } from "./calls.js";
import { clientOver } from "./client.js";
import { recalled } from "./device/copies.js";
import { call as askEngine, startEngine } from "./device/engine.js";
import { forgetDevice, reloadEveryTab } from "./device/forgetting.js";
import { hasEngine, holds, isWorthStarting } from "./device/holdings.js";
import { deviceBackend, keptTables } from "./device/index.js";
import { updateWhenIdle } from "./device/outdated.js";
import { announceNews, report, status, watchApp } from "./device/status.js";
import {
  ahead,
  changeOnServer,
  feeds,
  handOver,
  isMoving,
  markAhead,
  noteState,
  unmark,
} from "./handover.js";
import { askOnce, sendVersion, httpBackend as server } from "./http.js";
import { briefly, lastAnswer } from "./last_answer.js";
import { asProblem } from "./problem.js";
import { askAgain, isBorrowed, noteConnection, serverProfile, watchConnection, welcomed } from "./reach.js";
import { leaveRetries } from "./retrying.js";
import { isPersonal, joinedPads, joinedProfile, sideFor, subjectOf } from "./sides.js";
import { withGroups } from "./with_groups.js";

/** @import {App, AppStatus, Backend, Call, News, SyncStatus} from "./interface.js" */

/** How long a first visit's download waits after the first screen, and after a table is opened. */
const QUIET_MS = 2500;
const CATCHING_UP_MS = 5000;
/** The calls that make a table or a pad. */
const OPENERS = ["openTable", "retry", "openPad", "rematchPad"];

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

const serverPads = lastAnswer("pads", async () => {
  await welcomed();
  return askOnce("pads", []);
});

/** A server of another version is as good as none. @param {unknown} error */
const isOffline = (error) => ["offline", "app_older", "server_older"].includes(asProblem(error).code);

/** @returns {Promise<SyncStatus>} */
async function synchronise() {
  const canRun = status.usable && (status.local || status.engine === "ready");
  return (canRun && (await askEngine("synchronise").catch(() => null))) || (status.sync ?? NEVER);
}

/** Synchronises, if the server can be reached and it does not take long. */
const catchUp = () => status.connected && briefly(synchronise(), CATCHING_UP_MS);

/** @param {App} app @returns {Backend} */
export function bothBackend(app) {
  const device = deviceBackend(app);
  sendVersion(app.version, () => updateWhenIdle(server.root));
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
    if (ahead().includes(id)) unmark([id]);
    if (!status.held.includes(id)) report({ held: [...status.held, id] });
    startNow();
  }

  /**
   * Whether the device answers for a table, a pad, a group or a tournament. It does not need the engine to know.
   * @param {string} id
   */
  async function isHeld(id, connected = status.connected) {
    if (!status.usable || [...feeds].some((feed) => feed.id === id)) return false;
    if (ahead().includes(id) && connected) return false;
    const held = status.held.includes(id) || (await holds(id));
    if (held) noteHeld(id);
    return held;
  }

  /** @param {Call} call @param {any[]} args */
  async function onServer(call, args) {
    await welcomed();
    const send = () => Reflect.get(server, call.name)(...args);
    if (call.route.startsWith("GET") || call.lives === "anywhere") return send();
    // These can change who this browser is, so the server first gets what it lacks of the present person's.
    const isServers = call.lives === "server" && !call.route.includes(" room/");
    const isAboutMe = isServers || call.name === "groupDoor" || args[1]?.type === "use_link";
    if (isAboutMe && status.sync?.unsaved) await catchUp();
    const subject = subjectOf(call, args);
    const isOwn = subject ? isMoving(subject) : isPersonal(call, args);
    const opens = OPENERS.includes(call.name);
    if (opens && !started) start();
    const marked = (/** @type {any} */ answer) => [opens && markAhead(answer.id), answer][1];
    const answer = await (isOwn ? changeOnServer(() => send().then(marked)) : send());
    for (const kept of [serverProfile, serverPads]) kept.outdate();
    if (isAboutMe) await briefly(askAgain()).then(() => void synchronise());
    return answer;
  }

  /** @param {Call} call @param {any[]} args @returns {Promise<any>} */
  async function send(call, args) {
    await launched();
    const subject = subjectOf(call, args);
    const held = subject !== null && (await isHeld(subject));
    const { local, engine, sync, connected } = status;
    const partial = Boolean(connected && sync?.caught_up && !sync.whole);
    const side = sideFor(call, args, { local, held, partial, ready: engine === "ready" });
    if (side === "server") return onServer(call, args);
    /** @returns {Promise<any>} */
    const onDevice = () =>
      Reflect.get(
        device,
        call.name,
      )(...args).catch((/** @type {unknown} */ error) => {
        // The engine has failed to start, which leaves everything to the server.
        if (status.usable) throw error;
        return onServer(call, args);
      });
    if (side === "device") return onDevice();
    const asked = askOnce(call.name, args);
    if (side === "either") {
      const here = onDevice();
      return Promise.race([here, asked.catch(() => here)]);
    }
    if (!call.route.startsWith("GET")) asked.then(synchronise, () => {});
    return asked.catch((error) => (isOffline(error) ? onDevice() : Promise.reject(error)));
  }

  /** @type {Backend["me"]} */
  async function me() {
    if (!status.local) {
      const stored = await launched();
      const isLaunch = !started;
      try {
        const there = await serverProfile.refresh();
        if (!status.local) return there;
      } catch (error) {
        // A device that has never caught up is still better than a game that does not open.
        if (!(isLaunch && stored && status.usable && isOffline(error))) throw error;
        report({ local: true });
      }
    }
    const there = await serverProfile.get();
    const here = await device.me().catch((error) => (status.local ? Promise.reject(error) : null));
    return here && status.local ? joinedProfile(here, there, ahead()) : me();
  }

  /** @type {Backend["pads"]} */
  async function pads() {
    await launched();
    if (!status.local) return onServer({ name: "pads", ...CALLS.pads }, []);
    const [here, there] = await Promise.all([send({ name: "pads", ...CALLS.pads }, []), serverPads.get()]);
    return joinedPads(here, there, ahead());
  }

  /** @type {Backend["follow"]} */
  function follow(name, id, query, tell) {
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
      for (const kept of [serverProfile, serverPads]) kept.outdate();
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
    const isLaunch = status.local && !started && name === "table" && !query.screen && !ahead().includes(id);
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
  }

  const client = clientOver(send);
  watchConnection();
  watchEngine();
  for (const moment of ["visibilitychange", "online"])
    addEventListener(moment, () => status.local && synchronise());
  // A request that an earlier screen left retrying must not put a banner over play that needs no connection.
  addEventListener("hashchange", () => status.local && leaveRetries());

  /** @type {Backend} */
  const both = {
    ...device,
    ...client,
    server: true,
    root: server.root,
    // Once the app is stored, all of its words come as quickly as the first.
    firstTexts: navigator.serviceWorker?.controller ? undefined : server.firstTexts,
    command: (id, command) => send({ name: "command", ...CALLS.command }, [id, command]),
    start,
    me,
    pads,
    follow,
    synchronise,
    // A borrowed browser's storage is the lender's.
    forgetDevice: async () => (isBorrowed() ? reloadEveryTab() : forgetDevice()),
    async deleteHistory() {
      // A deletion covers only what this device has seen, so first it gets what the others have played.
      await catchUp();
      await client.deleteHistory();
      synchronise();
    },
  };
  return withGroups(both, device);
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

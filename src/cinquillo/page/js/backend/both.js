// The backend of an app that has a server. It sends each call to the side that sides.js chooses.

import { CALLS } from "./calls.js";
import { clientOver } from "./client.js";
import { forgetDevice, reloadEveryTab } from "./device/forgetting.js";
import { deviceBackend } from "./device/index.js";
import { updateWhenIdle } from "./device/outdated.js";
import { report, status } from "./device/status.js";
import { briefly } from "./device/time_limit.js";
import { followEitherSide } from "./following.js";
import { ahead, changeOnServer, isMoving, markAhead } from "./handover.js";
import { askOnce, sendVersion, httpBackend as server } from "./http.js";
import { asProblem } from "./problem.js";
import {
  askAgain,
  isBorrowed,
  outdateAnswers,
  serverPads,
  serverProfile,
  watchConnection,
  welcomed,
} from "./reach.js";
import { leaveRetries } from "./retrying.js";
import { isPersonal, joinedPads, joinedProfile, sideFor, subjectOf } from "./sides.js";
import { engineStarter } from "./starting.js";
import { catchUp, keepSynchronised, synchronise } from "./synchronising.js";
import { withGroups } from "./with_groups.js";

/** @import {App, Backend, Call} from "./interface.js" */

/** The calls that make a table or a pad. */
const OPENERS = ["openTable", "retry", "openPad", "rematchPad"];

/** A server of another version is as good as none. @param {unknown} error */
const isOffline = (error) => ["offline", "app_older", "server_older"].includes(asProblem(error).code);

/** @param {App} app @returns {Backend} */
export function bothBackend(app) {
  const device = deviceBackend(app);
  sendVersion(app.version, () => updateWhenIdle(server.root));
  const starter = engineStarter(app);
  const { hasStarted, isHeld, launched, start } = starter;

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
    if (opens && !hasStarted()) start();
    /** @param {any} answer */
    function marked(answer) {
      if (opens) markAhead(answer.id);
      return answer;
    }
    const answer = await (isOwn ? changeOnServer(() => send().then(marked)) : send());
    outdateAnswers();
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
      const isLaunch = !hasStarted();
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

  const client = clientOver(send);
  watchConnection();
  keepSynchronised();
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
    follow: followEitherSide(app, device, starter),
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

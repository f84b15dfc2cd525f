// The pads of the server's groups. One is written on the server while that answers, so that the other members
// see it at once, and otherwise on the device's copy, which synchronising takes back.
//
// Both sides carry out a request in the same way and know a repeated one, and a pad's revision goes on rising
// from one side to the other. So a screen need not know which side answered.

import { askEngine } from "./device/engine.js";
import { status } from "./device/status.js";
import { hasMirror, leftPads, ownId, padCopies } from "./device/stored_pads.js";
import { httpBackend as server } from "./http.js";
import { noteConnection, welcomed } from "./reach.js";
import { PATIENCE_MS, serverElse } from "./server_else.js";

/** @import {NewPad, PadState, PadSummary} from "../protocol.js" */
/** @import {Backend, News} from "./interface.js" */

/** The latest state that the server has sent of each pad. @type {Map<string, PadState>} */
const latest = new Map();
/** Each is called when the device may have gained a pad. @type {Set<() => void>} */
const followers = new Set();

/** Gives the device the very pad that is on screen, which its last synchronising may lack. @param {string} id */
async function bringOver(id) {
  const { group, result, shared } = latest.get(id) ?? {};
  if (!(group && (await hasMirror(group)))) return false;
  await askEngine("receive", `grouppad/${group}:${result}`, shared);
  for (const follower of followers) follower();
  return true;
}

/**
 * A list from the server, with the changes that only the device has.
 * @param {PadSummary[]} listed @param {string} [group] the one group that the list is of
 */
export async function withUnsaved(listed, group) {
  const unsaved = (await padCopies()).filter((copy) => copy.unsaved);
  const here = unsaved.flatMap(({ summary }) =>
    summary && (!group || summary.group === group) ? summary : [],
  );
  return [...here, ...listed.filter((pad) => !unsaved.some(({ id }) => id === pad.id))];
}

/** @param {Backend} usual answers for every other pad @param {Backend} device */
export function groupPads(usual, device) {
  /** @template {PadState | undefined} Answer @param {Answer} state */
  function note(state) {
    const known = state && latest.get(state.id);
    if (!state?.shared || state.digest === known?.digest || state.revision < (known?.revision ?? 0))
      return state;
    latest.set(state.id, state);
    // With no mirror, the person has only just joined the group.
    bringOver(state.id).then((done) => void (done || usual.synchronise?.()), console.warn);
    return state;
  }

  /** @param {"pad" | "changePad" | "rematchPad" | "deletePad"} name @returns {(id: string, ...rest: any[]) => Promise<any>} */
  const about =
    (name) =>
    async (id, ...rest) => {
      /** @param {Backend} side @returns {Promise<any>} */
      const on = (side) => Reflect.apply(side[name], side, [id, ...rest]);
      const [copy] = await padCopies(id);
      if (!copy && !(await hasMirror(latest.get(id)?.group ?? ""))) return note(await on(usual));
      // An older app may not be able to read a newer server's pad, and then writes on the copy that it has.
      const here = () =>
        bringOver(id)
          .catch(console.warn)
          .then(() => on(device));
      return note(await (copy?.unsaved ? here() : serverElse(name, [id, ...rest], here)));
    };

  /** @param {string} id @param {(news: News<any>) => void} tell */
  function followBoth(id, tell) {
    /** @type {Record<"here" | "there" | "shown", PadState | null>} */
    const states = { here: null, there: null, shown: null };
    /** @type {Record<"here" | "there", (() => void) | null>} */
    const stops = { here: null, there: null };
    let [stopped, isLate, hasLookedAgain] = [false, false, false];
    const timer = setTimeout(giveUpWaiting, PATIENCE_MS / 2);

    function giveUpWaiting() {
      isLate = true;
      show();
    }

    /** The server's state is preferred, since only that has a keeper's correction. */
    function isDeviceBetter() {
      const { here, there } = states;
      if (!(here && there)) return Boolean(here?.unsaved || isLate || !status.connected);
      if (here.unsaved || here.revision > there.revision) return true;
      return here.revision === there.revision && !status.connected && !there.correction;
    }

    function show() {
      const state = (isDeviceBetter() && states.here) || states.there;
      if (stopped || !state || state === states.shown) return;
      states.shown = state;
      tell({ state });
    }

    function followDevice() {
      if (stopped || !status.usable) return;
      stops.here ??= device.follow("pad", id, {}, (news) => {
        const wasUnsaved = states.here?.unsaved;
        states.here = "state" in news ? news.state : null;
        if (!states.here) {
          stops.here?.();
          stops.here = null;
        }
        if (wasUnsaved && !states.here?.unsaved) followServer();
        show();
      });
    }

    function followServer() {
      if (stopped) return;
      stops.there ??= server.follow("pad", id, {}, (news) => {
        if ("state" in news) {
          [states.there, hasLookedAgain] = [note(news.state), false];
          noteConnection(true);
        } else if (news.fatal) return void lookInto(news.problem);
        else {
          if (news.problem.code === "offline") noteConnection(false);
          padCopies(id).then(([copy]) => stopped || copy?.summary || tell(news));
        }
        show();
      });
    }

    /**
     * A pad that the server does not have may be on its way there, or may have become the person's own.
     * @param {{code: string, params: Record<string, any>}} problem
     */
    async function lookInto(problem) {
      stops.there?.();
      [stops.there, states.there] = [null, null];
      latest.delete(id);
      await usual.synchronise?.();
      const [copy] = await padCopies(id);
      if (copy?.unsaved) return;
      if (copy?.summary && !hasLookedAgain) {
        hasLookedAgain = true;
        return followServer();
      }
      const own = (await leftPads()).find((pad) => pad.id === ownId(id))?.id;
      if (!stopped) tell({ problem: { ...problem, params: { ...problem.params, own } }, fatal: true });
    }

    followers.add(followDevice);
    padCopies(id).then(([copy]) => copy && followDevice());
    Promise.resolve(welcomed()).then(followServer);
    return () => {
      stopped = true;
      clearTimeout(timer);
      followers.delete(followDevice);
      for (const stop of Object.values(stops)) stop?.();
    };
  }

  return {
    pad: about("pad"),
    changePad: about("changePad"),
    rematchPad: about("rematchPad"),

    /** @param {string} id */
    async deletePad(id) {
      await about("deletePad")(id);
      if (latest.delete(id)) usual.synchronise?.();
    },

    /** @param {NewPad} wanted */
    async openPad(wanted) {
      const isMirrored = wanted.group && (await hasMirror(wanted.group));
      return note(
        await (isMirrored
          ? serverElse("openPad", [wanted], () => device.openPad(wanted))
          : usual.openPad(wanted)),
      );
    },

    pads: async () => ({ pads: await withUnsaved((await usual.pads()).pads) }),

    /** @param {string} id @param {(news: News<any>) => void} tell */
    async follow(id, tell) {
      if ((await padCopies(id)).length > 0) return followBoth(id, tell);
      // Only its first state says whether a pad that the device has never had is a group's.
      let stop = usual.follow("pad", id, {}, (news) => {
        tell(news);
        if (!("state" in news && (note(news.state).shared || news.state.unsaved !== null))) return;
        stop();
        stop = followBoth(id, tell);
      });
      return () => stop();
    },
  };
}

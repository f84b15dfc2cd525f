// Following a table, a group, a pad or a tournament: by WebSocket where one works, by long poll where not, and again after any break.

import { asProblem, Problem } from "./problem.js";

/** @import {Command, State} from "../protocol.js" */
/** @import {News} from "./interface.js" */

const OPENING_MS = 4000;
const SILENCE_MS = 14000; // the server speaks at least every ten seconds
const ANSWER_MS = 2500;
const POLLING_MS = 60000;
const FATAL = [
  "no_such_table",
  "no_such_group",
  "no_such_pad",
  "no_such_tournament",
  "malformed",
  "entry_damaged",
  "match_damaged",
  "no_device",
  "unknown_host",
  "other_site",
];

const looking = () => document.visibilityState === "visible";

/**
 * @param {URL} url the socket's
 * @param {(asked: object, how: {abort: AbortController, ms: number}) => Promise<State>} fetchState
 * @param {(news: News<any>) => void} tell
 * @param {boolean} rising whether a later state has a higher revision, or only a different one
 */
export function openLink(url, fetchState, tell, rising) {
  let revision = -1;
  let stopped = false;
  let abort = new AbortController();
  /** Once it has been heard from. @type {WebSocket | null} */
  let live = null;
  let sent = 0;
  /** The commands on the socket that await their answer. @type {Map<number, (answer: any) => void>} */
  const awaited = new Map();
  const pong = () => live?.send(JSON.stringify({ looking: looking() }));

  /** A command's answer and a push can cross. @param {State} state */
  function receive(state) {
    if (stopped || (rising ? state.revision <= revision : state.revision === revision)) return;
    revision = state.revision;
    tell({ state });
  }

  /** @param {boolean} wait */
  async function poll(wait) {
    const asked = { looking: looking(), after: wait ? revision : null };
    const state = await fetchState(asked, { abort, ms: wait ? SILENCE_MS : OPENING_MS });
    if (!wait) revision = -1; // whatever the server says now is the truth, even if its clock went back
    receive(state);
  }

  /** Resolves when the socket ends, with whether it was any use. @returns {Promise<boolean>} */
  function listen() {
    return new Promise((resolve) => {
      const socket = new WebSocket(url);
      let opened = Number.POSITIVE_INFINITY;
      const end = () => {
        clearTimeout(watchdog);
        socket.onmessage = socket.onclose = null;
        socket.close();
        live = null;
        for (const answer of awaited.values()) answer(null);
        resolve(abort.signal.aborted || Date.now() - opened > 2000);
      };
      let watchdog = setTimeout(end, OPENING_MS);
      socket.onmessage = ({ data }) => {
        live = socket;
        opened = Math.min(opened, Date.now());
        clearTimeout(watchdog);
        watchdog = setTimeout(end, SILENCE_MS);
        const message = JSON.parse(data);
        if ("revision" in message) receive(message);
        else if (message.type === "ping") pong();
        else awaited.get(message.id)?.(message);
      };
      socket.onclose = end;
      abort.signal.addEventListener("abort", end);
    });
  }

  /** Null if the socket is not open, or ends or stays silent first. @param {Command} command @returns {Promise<any>} */
  async function bySocket(command) {
    if (live?.readyState !== WebSocket.OPEN) return null;
    const id = ++sent;
    const silence = setTimeout(restart, ANSWER_MS);
    live.send(JSON.stringify({ id, command }));
    const answer = await new Promise((resolve) => awaited.set(id, resolve));
    clearTimeout(silence);
    awaited.delete(id);
    return answer;
  }

  /** @param {number} ms */
  const pause = (ms) =>
    new Promise((resolve) => {
      setTimeout(resolve, ms);
      abort.signal.addEventListener("abort", resolve);
    });

  async function run() {
    let pollUntil = 0;
    let failures = 0;
    while (!stopped) {
      abort = new AbortController();
      try {
        await poll(false);
        failures = 0;
        if (Date.now() > pollUntil && !(await listen().catch(() => false)))
          pollUntil = Date.now() + POLLING_MS;
        while (!stopped && Date.now() < pollUntil) await poll(true);
      } catch (error) {
        const { code, params } = asProblem(error);
        if (stopped) return;
        if (FATAL.includes(code)) return tell({ problem: { code, params }, fatal: true });
        // One failure may be only our own restart of the link; say so from the second.
        if (failures++ > 0) {
          tell({ problem: { code, params }, fatal: false });
          abort = new AbortController();
          await pause(Math.min(300 * failures, 3000) * (0.5 + Math.random()));
        }
      }
    }
  }

  // After a locked screen or a change of network the old connection may look alive; do not wait to find out.
  const restart = () => abort.abort();
  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => (looking() ? restart() : pong()), { signal });
  for (const event of ["online", "offline"]) addEventListener(event, restart, { signal });
  run();

  return {
    /** @param {Command} command @param {() => Promise<any>} post */
    async command(command, post) {
      try {
        // One with a step acts once however often it is sent, so it can try the quicker way first.
        const answer = ("step" in command && (await bySocket(command))) || (await post());
        if (answer.type === "refused") throw new Problem(answer.error.code, answer.error.params);
        if (answer.type === "state") receive(answer);
        return answer;
      } catch (error) {
        // The picture may be old, or the link dead.
        if (["stale", "offline"].includes(asProblem(error).code)) restart();
        throw error;
      }
    },
    stop() {
      stopped = true;
      listening.abort();
      abort.abort();
    },
  };
}

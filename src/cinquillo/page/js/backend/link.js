// Follows a table, a group, a pad or a tournament. Uses a WebSocket where one works and long polling
// otherwise, and reconnects after any break.

import { asProblem, Problem } from "./problem.js";

/** @import {Command, State} from "../protocol.js" */
/** @import {News} from "./interface.js" */

const OPENING_MS = 4000;
// The server sends something at least every ten seconds, so a longer silence means a dead connection.
const SILENCE_MS = 14000;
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
 * @param {URL} url the WebSocket's address
 * @param {(asked: object, how: {abort: AbortController, ms: number}) => Promise<State>} fetchState
 * @param {(news: News<any>) => void} tell
 */
export function openLink(url, fetchState, tell) {
  let revision = -1;
  let stopped = false;
  let abort = new AbortController();
  /**
   * The current socket, once it has delivered its first message.
   * @type {WebSocket | null}
   */
  let live = null;
  let sent = 0;
  /**
   * The commands sent on the socket that still await an answer, by message id.
   * @type {Map<number, (answer: any) => void>}
   */
  const awaited = new Map();
  const pong = () => live?.send(JSON.stringify({ looking: looking() }));

  /**
   * Passes a state on unless it is already known or outdated, since a command's answer and a push can arrive
   * in either order.
   * @param {State & {digest?: number}} state a table's revision rises, and anything else has a digest that only differs
   */
  function receive(state) {
    if (stopped || (state.digest ? state.digest === revision : state.revision <= revision)) return;
    revision = state.digest ?? state.revision;
    tell({ state });
  }

  /** @param {boolean} wait */
  async function poll(wait) {
    const asked = { looking: looking(), after: wait ? revision : null };
    const state = await fetchState(asked, { abort, ms: wait ? SILENCE_MS : OPENING_MS });
    // After reconnecting, accept the server's state even if its revision is lower, as when its clock has gone
    // back.
    if (!wait) revision = -1;
    receive(state);
  }

  /**
   * Listens on a WebSocket until it closes. Resolves to false if the socket failed quickly, in which case the
   * caller falls back to polling.
   * @returns {Promise<boolean>}
   */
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
        if ("revision" in message || "digest" in message) receive(message);
        else if (message.type === "ping") pong();
        else awaited.get(message.id)?.(message);
      };
      socket.onclose = end;
      abort.signal.addEventListener("abort", end);
    });
  }

  /**
   * Sends a command on the socket and resolves to its answer. Resolves to null if the socket is not open, or
   * closes or times out before answering.
   * @param {Command} command @returns {Promise<any>}
   */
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
        // Report only from the second failure in a row, since the first may be our own restart of the link.
        if (failures++ > 0) {
          tell({ problem: { code, params }, fatal: false });
          abort = new AbortController();
          await pause(Math.min(300 * failures, 3000) * (0.5 + Math.random()));
        }
      }
    }
  }

  // After a locked screen or a change of network, a dead connection can still look alive, so reconnect
  // without waiting for a timeout.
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
        // A command that names a step takes effect only once however often it is sent. So it can try the
        // faster socket first, and fall back to HTTP.
        const answer = ("step" in command && (await bySocket(command))) || (await post());
        if (answer.type === "refused") throw new Problem(answer.error.code, answer.error.params);
        if (answer.type === "state") receive(answer);
        return answer;
      } catch (error) {
        // The page's state may be out of date or the connection dead, so reconnect.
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

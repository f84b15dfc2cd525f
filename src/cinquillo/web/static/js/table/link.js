// Keeping up with a table: by WebSocket where one works, by long poll where not, and again after any break.

import { asProblem, request } from "../api.js";

/** @import {State} from "../types.js" */

const OPENING_MS = 4000;
const SILENCE_MS = 14000; // the server speaks at least every ten seconds
const POLLING_MS = 60000;
const FATAL = ["no_such_table", "match_damaged", "no_device", "unknown_host", "other_site"];

const looking = () => document.visibilityState === "visible";

/**
 * @param {string} id
 * @param {boolean} screen
 * @param {{state: (state: State) => void, problem: (code: string | null) => void, fatal: (error: unknown) => void}} on
 */
export function follow(id, screen, on) {
  const path = `api/tables/${id}`;
  let revision = 0;
  let stopped = false;
  let abort = new AbortController();
  let pong = () => {};

  /** A command's answer and a push can cross. @param {State} state */
  function receive(state) {
    if (stopped || state.revision <= revision) return;
    revision = state.revision;
    on.state(state);
  }

  /** @param {boolean} wait */
  async function poll(wait) {
    const query = `screen=${screen}&looking=${looking()}${wait ? `&after=${revision}` : ""}`;
    const state = await request("GET", `${path}?${query}`, undefined, {
      abort,
      ms: wait ? SILENCE_MS : OPENING_MS,
    });
    if (!wait) revision = 0; // whatever the server says now is the truth, even if its clock went back
    on.problem(null);
    receive(state);
  }

  /** Resolves when the socket ends, with whether it was any use. @returns {Promise<boolean>} */
  function listen() {
    return new Promise((resolve) => {
      const url = new URL(`${path}/socket?screen=${screen}`, location.href);
      url.protocol = url.protocol.replace("http", "ws");
      const socket = new WebSocket(url);
      let opened = Number.POSITIVE_INFINITY;
      const end = () => {
        clearTimeout(watchdog);
        socket.onmessage = socket.onclose = null;
        socket.close();
        resolve(abort.signal.aborted || Date.now() - opened > 2000);
      };
      let watchdog = setTimeout(end, OPENING_MS);
      pong = () => {
        if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ looking: looking() }));
      };
      socket.onmessage = ({ data }) => {
        opened = Math.min(opened, Date.now());
        clearTimeout(watchdog);
        watchdog = setTimeout(end, SILENCE_MS);
        const message = JSON.parse(data);
        if (message.type === "state") receive(message);
        else if (message.type === "ping") pong();
      };
      socket.onclose = end;
      abort.signal.addEventListener("abort", end);
    });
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
        const { code } = asProblem(error);
        if (stopped) return;
        if (FATAL.includes(code)) return on.fatal(error);
        // One failure may be only our own restart of the link; say so from the second.
        if (failures++ > 0) {
          on.problem(code);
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
    restart,
    /** @param {import("../types.js").Command} command */
    async command(command) {
      const answer = await request("POST", `${path}/commands`, command);
      if (answer.type === "state" && !screen) receive(answer);
      return answer;
    },
    stop() {
      stopped = true;
      listening.abort();
      abort.abort();
    },
  };
}

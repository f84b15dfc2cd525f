// A table's screen: its link to the server, and the lobby or the felt as the state requires.

import { asProblem } from "../api.js";
import { h } from "../dom.js";
import { closeDialogs, redraw, toast } from "../page.js";
import { sound } from "../sounds.js";
import { explain, t } from "../words.js";
import { keepAwake, showTurn } from "./attention.js";
import { banners, tellNotices } from "./company.js";
import { isPlaying } from "./facts.js";
import { createFelt } from "./felt.js";
import { follow } from "./link.js";
import { createLobby } from "./lobby.js";

/** @import {Command, Send, State} from "../types.js" */

/**
 * What the parts of a table's screen share.
 * @typedef {object} Table
 * @property {State} state
 * @property {number} received when `state` came
 * @property {boolean} tv
 * @property {Send} send
 * @property {(command: Command) => Promise<any>} command as `send`, but gives the answer or throws
 */

/** @param {string} id @param {boolean} tv @param {string} [key] a personal link's @returns {import("../page.js").Screen} */
export function tableScreen(id, tv, key) {
  /** @type {{table: Table, felt: ReturnType<typeof createFelt>, lobby: () => import("../dom.js").Child} | null} */
  let parts = null;
  /** @type {string | null} */
  let problem = null;
  /** @type {unknown} */
  let fatal = null;
  let returning = true;

  const link = follow(encodeURIComponent(id), tv, {
    state: receive,
    problem(code) {
      if (code === problem) return;
      problem = code;
      returning = true;
      redraw();
    },
    fatal(error) {
      fatal = error;
      redraw();
    },
  });

  /** @type {Send} */
  async function send(command) {
    try {
      await link.command(command);
      return true;
    } catch (error) {
      const { code } = asProblem(error);
      // A stale command is a double tap or an old picture: a fresh state is the whole answer.
      if (code === "stale" || code === "offline") link.restart();
      if (code !== "stale") {
        toast(explain(error, parts?.table.state.rules.family));
        sound("wrong");
      }
      return false;
    }
  }

  /** @param {State} state */
  function receive(state) {
    const before = parts?.table.state ?? null;
    if (!parts) {
      const table = { state, received: 0, tv, send, command: link.command };
      parts = { table, felt: createFelt(table), lobby: createLobby(table) };
      if (key) useLink(key);
    }
    Object.assign(parts.table, { state, received: Date.now() });
    if (before && state.you.seats.length > before.you.seats.length) closeDialogs();
    if (before && state.code) tellNotices(before, state);
    if (isPlaying(state)) parts.felt.update(before, state);
    else redraw();
    showTurn(before, state);
    if (returning && !document.hidden) {
      returning = false;
      if (state.you.seats.some((seat) => state.seats[seat]?.covered)) send({ type: "back" });
    }
  }

  /** @param {string} key */
  function useLink(key) {
    // Out of the address bar, where it would be shared in place of the invitation.
    history.replaceState(null, "", `#/t/${id}`);
    send({ type: "use_link", key });
  }

  function draw() {
    if (fatal || !parts) {
      const why = fatal ? explain(fatal) : problem && t(`error.${problem}`);
      return h(
        "main.notice",
        {},
        h("h1", {}, "Cinquillo"),
        why && [h("p", {}, why), h("a.primary.button", { href: "#/" }, t("menu.home"))],
      );
    }
    const { table, felt, lobby } = parts;
    return isPlaying(table.state) ? felt.draw(table.state) : lobby();
  }

  const leaving = new AbortController();
  const { signal } = leaving;
  keepAwake(signal);
  // A touch shows that a host who seemed to have walked off is there after all.
  for (const touch of ["pointerdown", "keydown"]) {
    addEventListener(
      touch,
      () =>
        parts?.table.state.you.idle && !parts.table.state.you.legal_moves.length && send({ type: "back" }),
      { signal },
    );
  }
  document.addEventListener(
    "visibilitychange",
    () => {
      returning = true;
    },
    { signal },
  );
  const ticking = setInterval(() => parts && parts.table.state.countdown !== null && redraw(), 1000);

  return {
    draw,
    alerts: () => !fatal && parts && banners(parts.table, problem),
    drawn: () => parts?.felt.drawn(),
    leave() {
      link.stop();
      leaving.abort();
      clearInterval(ticking);
      parts?.felt.stop();
    },
  };
}

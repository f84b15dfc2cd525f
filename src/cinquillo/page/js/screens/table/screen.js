// A table's screen. It follows the table's state, and shows the lobby before a match and the felt during one.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { closeDialogs } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { note } from "../../ui/notes.js";
import { homeButton, noticeScreen } from "../../ui/page.js";
import { hush } from "../../ui/speech.js";
import { keepAwake } from "../../ui/wake_lock.js";
import { t } from "../../ui/words.js";
import { need, needRules } from "../shared/answers.js";
import { engineReady, waitingRoom } from "../shared/engine.js";
import { lateStyles, showLate, withStyles } from "../shared/late.js";
import { autoPlay } from "../shared/player_fields.js";
import { explain } from "../shared/problems.js";
import { noteChild } from "../shared/with_child.js";
import { showTurn } from "./attention.js";
import { banners } from "./banners.js";
import { bigScreen } from "./big_screen.js";
import { needClues } from "./clues.js";
import { send } from "./commands.js";
import { tellNotices } from "./company.js";
import { hasChild, isHost, isOneDevice, isPlaying, isShared, myGroup } from "./facts.js";
import { felt, holdsBanners } from "./felt.js";
import { newGuest } from "./joining.js";
import { loadInvite } from "./menu.js";
import { comeBack, wake } from "./my_seats.js";
import { needRewards, needRoom, tellOfGroup } from "./next.js";
import { feltDrawn, followPlay } from "./playing.js";
import { arrive, hasState } from "./state.js";

/** @import {State} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Table, Visit} from "./state.js" */

/**
 * The lobby's module. Only a shared table has a lobby, so the module is fetched when one is first shown.
 * @type {typeof import("./lobby.js") | undefined}
 */
let lobbyCode;
async function loadLobby() {
  const styles = lateStyles("lobby");
  const code = await import("./lobby.js");
  await styles;
  lobbyCode = code;
  return code;
}

/**
 * The module that only a match at leisure needs. It is null while it is being fetched.
 * @type {typeof import("./catching_up.js") | null | undefined}
 */
let leisureCode;

/** @param {Table} table */
async function followLeisure(table) {
  if (!(table.state.leisure && isPlaying(table.state))) return;
  leisureCode?.catchUp(table, table.state);
  if (leisureCode !== undefined) return;
  leisureCode = null;
  // After a failure, the next drawing tries again.
  leisureCode = await withStyles(import("./catching_up.js"), "leisure").catch(() => undefined);
  if (leisureCode) update(table);
}

/** @param {string} id @param {string} [mode] "tv" to become the big screen, "seat" to stop being it, or "key" for a personal link @param {string} [key] @returns {Screen<Visit>} */
export function tableScreen(id, mode, key) {
  return {
    state: arrive(id, bigScreen(id, mode ? mode === "tv" : undefined)),
    enter: (visit, signal) => enter(visit, signal, mode === "key" ? key : undefined),
    prepare,
    draw,
    alerts: (visit) =>
      hasState(visit) && !(isPlaying(visit.state) && holdsBanners(visit.state)) && banners(visit),
    drawn: (visit, focused) => hasState(visit) && [feltDrawn(visit, focused), followLeisure(visit)],
  };
}

/** @param {Visit} visit @param {AbortSignal} signal @param {string} [key] */
function enter(visit, signal, key) {
  // Take a personal link's key out of the address bar, where someone might share it by mistake as the
  // invitation.
  const showAddress = () =>
    history.replaceState(history.state, "", `#/t/${visit.id}${visit.tv ? "/tv" : ""}`);
  if (!key) showAddress();
  const stop = backend.follow("table", visit.id, { screen: visit.tv }, (news) => {
    if ("problem" in news) {
      const { code, params } = news.problem;
      // A solo table disappears only when its player has abandoned or deleted it, perhaps in another tab.
      if (code === "no_such_table" && visit.state && !isShared(visit.state)) update(visit, { givenUp: true });
      if ("retired" in params) {
        closeDialogs();
        update(visit, { givenUp: true });
        // The result of a deal of the day arrives just before its table is closed, and has called it practice.
        update(store, { toast: null });
      }
      return update(visit, { problem: new Problem(code, params), fatal: news.fatal, returning: true });
    }
    if (!news.state.match && !lobbyCode)
      return showLate(loadLobby, () =>
        key && !visit.state ? tableScreen(visit.id, "key", key) : tableScreen(visit.id),
      );
    if (key && !visit.state) {
      showAddress();
      send(visit, { type: "use_link", key });
    }
    const before = visit.state;
    update(visit, { state: news.state, received: Date.now(), problem: null });
    if (news.state.you.seats.length > 0) update(visit, { givenUp: false });
    if (hasState(visit)) react(visit, before);
  });
  const ticking = setInterval(() => typeof visit.state?.countdown === "number" && update(visit), 1000);
  signal.addEventListener("abort", () => [stop(), clearInterval(ticking), hush()]);
  keepAwake(signal);
  for (const touch of ["pointerdown", "keydown"])
    addEventListener(touch, () => hasState(visit) && wake(visit), { signal });
  document.addEventListener("visibilitychange", () => update(visit, { returning: true }), { signal });
}

/** @param {Table} table @param {State | null} before */
function react(table, before) {
  const { state } = table;
  // Choose the sit-down form's avatar again, since someone else may have just taken it.
  const group = myGroup(state);
  const me = group ? { name: group.my_name, avatar: group.my_avatar } : store.me.settings;
  const { name, avatar } = before ? table.guest : me;
  update(table.guest, newGuest(state, name, avatar));
  if (state.you.asking && !before?.you.asking) update(table, { waited: true });
  if (before && state.you.seats.length > before.you.seats.length) {
    closeDialogs();
    update(table, { waited: false });
  }
  if (hasGivenUp(table, before)) {
    closeDialogs();
    update(table, { givenUp: true });
  }
  if (table.givenUp) return;
  noteChild(hasChild(state));
  if (before && isShared(state)) tellNotices(table, before);
  tellOfGroup(table, before);
  if (state.match?.result) note("played");
  if (state.you.missed.length > 0 && skipsPlay(table, before)) update(table, { behind: true });
  followPlay(table, before);
  const { remark } = state;
  const isNew = remark && before?.match && before.match.history.length < remark.after;
  if (isNew && store.me.settings.remarks)
    withStyles(import("./remarks.js"), "cast").then((code) => code.tellRemark(table, remark), console.warn);
  showTurn(before, state);
  if (table.returning && !document.hidden) {
    update(table, { returning: false });
    takeMyPace(table);
    if (!state.you.shared) comeBack(table);
  }
}

/** Whether the new state brings moves or a result that the player did not see happen. @param {Table} table @param {State | null} before */
function skipsPlay({ state, returning }, before) {
  if (!before || document.hidden || (returning && state.step > before.step + 1)) return true;
  return !before.match?.result && (state.match?.round_number ?? 0) > (before.match?.round_number ?? 1);
}

/** Whether this device has given up its last seat in the match, and the right to take it back. @param {Table} table @param {State | null} before */
function hasGivenUp({ state, tv }, before) {
  const { you, match } = state;
  if (tv || !match || state.tournament || you.seats.length + you.vacated.length + you.unseated.length > 0)
    return false;
  // Nobody comes to watch at a table of one device, so having no seat there means that it was given up.
  if (isOneDevice(state)) return true;
  if (before?.match?.id !== match.id) return false;
  return before.you.seats.length > 0 || (before.you.vacated.length > 0 && match.winners.length === 0);
}

/**
 * Sets the table to this device's preferred pace and forced moves, if no other device has a player at it.
 * @param {Table} table
 */
function takeMyPace(table) {
  const { seats, you } = table.state;
  const alone =
    you.seats.length > 0 &&
    seats.every((player, seat) => !player || player.level || you.seats.includes(seat));
  const { pace } = store.me.settings;
  const auto_play = isShared(table.state) ? undefined : autoPlay();
  if (
    alone &&
    isHost(table.state) &&
    (pace !== table.state.pace || (auto_play && auto_play !== table.state.auto_play))
  )
    send(table, { type: "set_options", pace, auto_play });
}

/** @param {Visit} visit */
function prepare(visit) {
  if (!hasState(visit)) return;
  needRules(visit.state.rules);
  if (visit.state.code) need("inviting", null, loadInvite);
  store.answers.inviting?.value?.needInvitation(visit.state);
  needClues(visit);
  needRewards(visit.state);
  needRoom(visit.state);
}

/** @param {Visit} visit */
const givenUpNotice = (visit) =>
  noticeScreen(
    h("p", { role: "status" }, t(visit.problem?.params.retired ? "table.retired" : "table.given_up")),
    homeButton(),
    visit.state?.seats.some((player) => player && !player.level) &&
      !visit.fatal &&
      button(t("table.watch"), () => update(visit, { givenUp: false }), "ghost"),
  );

/** @param {Visit} visit */
function draw(visit) {
  if (visit.givenUp) return givenUpNotice(visit);
  if (hasState(visit)) return isPlaying(visit.state) ? felt(visit, visit.state) : lobbyCode?.lobby(visit);
  if (!engineReady(visit.id)) return waitingRoom(false, visit.id);
  return noticeScreen(
    visit.problem && [
      h("p", {}, visit.problem.code === "offline" ? t("trying_again") : explain(visit.problem)),
      homeButton(),
    ],
  );
}

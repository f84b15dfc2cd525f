// Keeps a player present at a shared table while they read a review or the help, and shows a banner when they
// are needed back.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { nameAt } from "../../cards/names.js";
import { update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { banner } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { onDevice } from "../shared/engine.js";
import { showTurn } from "./attention.js";
import { banners } from "./banners.js";
import { bigScreen } from "./big_screen.js";
import { isMyTurn, isOneDevice, isShared, myPlayers } from "./facts.js";
import { wake } from "./my_seats.js";
import { arrive, hasState } from "./state.js";

/** @import {State} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Visit} from "./state.js" */

/**
 * @template S
 * @param {string | false} id the table from which the screen was opened, if any
 * @param {Screen<S>} screen
 * @param {(state: State) => unknown} [heard] called with each new state of a shared table
 * @returns {Screen<S>}
 */
export function nearTable(id, screen, heard) {
  // If all the players are at this device, nobody is kept waiting and the table need not be followed.
  if (!id || onDevice(id) || bigScreen(id)) return screen;
  const visit = arrive(id, false);
  const back = () => h("a.primary.button", { href: `#/t/${id}` }, t("help.back"));
  /** @type {State | null} */
  let first = null;
  return {
    ...screen,
    enter(state, leaving) {
      stayAtTable(visit, leaving, (news) => {
        first ??= news;
        heard?.(news);
      });
      return screen.enter?.(state, leaving);
    },
    alerts() {
      if (!hasState(visit) || !first) return null;
      const words = recallMessage(first, visit.state);
      return banners(visit, words && banner("call", words, back()));
    },
  };
}

/** @param {Visit} visit @param {AbortSignal} leaving @param {(state: State) => unknown} heard */
function stayAtTable(visit, leaving, heard) {
  const stop = backend.follow("table", visit.id, {}, (news) => {
    if ("problem" in news)
      return update(visit, {
        problem: new Problem(news.problem.code, news.problem.params),
        fatal: news.fatal,
      });
    const { state } = news;
    if (!isShared(state) || isOneDevice(state) || state.you.seats.length === 0)
      return [stop(), update(visit, { state: null })];
    heard(state);
    showTurn(visit.state, state);
    return update(visit, { state, problem: null });
  });
  leaving.addEventListener("abort", stop);
  for (const touch of ["pointerdown", "keydown"])
    addEventListener(touch, () => hasState(visit) && wake(visit), { signal: leaving });
}

/**
 * The message that calls the player back to the table, if there is a reason to return.
 * @param {State} first the state when the player left the table's screen @param {State} state
 */
function recallMessage(first, state) {
  const { match, you } = state;
  if (!match) return null;
  if (isMyTurn(state))
    return you.shared ? t("turn.named", { name: nameAt(state, match.turn ?? 0) }) : t("turn.yours");
  if (match.result)
    return state.countdown !== null && myPlayers(state).some(({ ready }) => !ready) && t("nearby.ready");
  if (myPlayers(state).some(({ covered }) => covered)) return t("turn.covered");
  return (
    (match.id !== first.match?.id || match.round_number !== first.match.round_number) && t("nearby.dealt")
  );
}

// Reading a review or the help without leaving a shared table: the player stays present, and is called back.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { banner } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { showTurn } from "./attention.js";
import { banners } from "./banners.js";
import { bigScreen } from "./big_screen.js";
import { isMyTurn, isShared, myPlayers, nameAt } from "./facts.js";
import { wake } from "./my_seats.js";
import { arrive, hasState } from "./state.js";

/** @import {State} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Visit} from "./state.js" */

/**
 * @template S
 * @param {string | false} id the table that it was opened from, if any
 * @param {Screen<S>} screen
 * @param {(state: State) => unknown} [heard] is given each new state of a shared table
 * @returns {Screen<S>}
 */
export function nearTable(id, screen, heard) {
  // In the app everyone is at this device, so the table may as well wait.
  if (!id || store.app || bigScreen(id)) return screen;
  const visit = arrive(id, false);
  const back = () => h("a.primary.button", { href: `#/t/${id}` }, t("help.back"));
  /** @type {State | null} */
  let first = null;
  return {
    ...screen,
    enter(state, leaving) {
      stay(visit, leaving, (news) => {
        first ??= news;
        heard?.(news);
      });
      return screen.enter?.(state, leaving);
    },
    alerts() {
      if (!hasState(visit) || !first) return null;
      const words = call(first, visit.state);
      return banners(visit, words && banner("call", words, back()));
    },
  };
}

/** @param {Visit} visit @param {AbortSignal} leaving @param {(state: State) => unknown} heard */
function stay(visit, leaving, heard) {
  const stop = backend.follow("table", visit.id, {}, (news) => {
    if ("problem" in news)
      return update(visit, {
        problem: new Problem(news.problem.code, news.problem.params),
        fatal: news.fatal,
      });
    const { state } = news;
    if (!isShared(state) || state.you.seats.length === 0) return [stop(), update(visit, { state: null })];
    heard(state);
    showTurn(visit.state, state);
    return update(visit, { state, problem: null });
  });
  leaving.addEventListener("abort", stop);
  for (const touch of ["pointerdown", "keydown"])
    addEventListener(touch, () => hasState(visit) && wake(visit), { signal: leaving });
}

/** Why to come back, if at all. @param {State} first as they left it @param {State} state */
function call(first, state) {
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

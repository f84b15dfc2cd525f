// The screen of one score pad, which keeps score for a game played with real cards.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { find, h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { keepAwake } from "../../ui/wake_lock.js";
import { joinDetails, t } from "../../ui/words.js";
import { needRules } from "../shared/answers.js";
import { follow } from "../shared/following.js";
import { complain, explain } from "../shared/problems.js";
import { sheet, totals, verdict } from "./board.js";
import { correctionNotice } from "./corrected.js";
import { openMenu, wayBack } from "./menu.js";
import { openRound, saveRound } from "./round.js";
import { versionsNotice } from "./versions.js";
import { fail, recall, receive } from "./writing.js";

/** @import {PadState} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Open, Opening} from "./writing.js" */

/** @param {Opening} state @returns {state is Open} */
const isOpen = (state) => state.pad !== null && !state.error;

/** @param {string} id @returns {Screen<Opening>} */
export function padScreen(id) {
  let linesShown = 0;
  const error = id ? null : new Problem("no_such_pad");
  return {
    state: { id, pad: null, error, drafts: recall(`pad.${id}`) ?? [], allNumbers: false },
    enter: (state, signal) => id && followPad(state, signal),
    prepare: ({ pad }) => pad && store.dialogs.length > 0 && needRules(pad.rules),
    draw: (state) => (isOpen(state) ? draw(state) : notice(state)),
    drawn({ pad }, focused) {
      if (focused && !focused.isConnected) find(".pad-question h3")?.focus({ preventScroll: true });
      const count = pad?.lines.length ?? 0;
      if (count > linesShown) scrollToEnd();
      linesShown = count;
    },
  };
}

/**
 * Keeps the pad current, since another phone or tab may be writing on it too. Also resends any round that an
 * earlier visit sent without getting a reply.
 * @param {Opening} state @param {AbortSignal} signal
 */
function followPad(state, signal) {
  keepAwake(signal);
  /** @param {PadState} pad @param {boolean} [moved] */
  function take(pad, moved) {
    if (moved) update(state, { pad });
    const isFirst = !state.pad;
    receive(state, pad);
    if (isFirst && isOpen(state)) for (const draft of state.drafts) if (draft.sent) saveRound(state, draft);
  }
  follow("pad", state.id, signal, take, (problem) => fail(state, problem));
}

/** @param {Opening} state */
const notice = ({ error }) =>
  h(
    "main.notice",
    {},
    h("h1", { tabindex: -1 }, t("pad")),
    error ? h("p", { role: "alert" }, explain(error)) : null,
    h("a.ghost.button", { href: "#/pad" }, t("pad.mine")),
  );

/** @param {Open} state */
function draw(state) {
  const { pad } = state;
  const { rules, lines } = pad;
  const won = pad.winners.length > 0;
  const counted = lines.filter(({ scores }) => scores).length;
  const progress = t(`goal.${rules.goal}`, {
    number: counted + Number(!won),
    count: rules.rounds ?? rules.target,
  });
  const tap = (/** @type {number} */ seat) => openRound(state, lines.length + 1, seat);
  return h(
    "main.pad",
    { ".final": won, ".packed": won },
    h(
      "header.pad-head",
      {},
      h("a.icon-button", { href: wayBack(pad), "aria-label": t("pad.back") }, icon("back")),
      h(
        "div",
        {},
        h("h1", { tabindex: -1 }, joinDetails([t(`game.${rules.game}`), pad.group_name])),
        rules.keeps_score && h("p", {}, progress),
      ),
      iconButton("menu", t("menu"), () => openMenu(state)),
    ),
    h(
      "div.pad-board",
      {},
      savingLine(pad),
      versionsNotice(state),
      correctionNotice(state),
      won && !pad.correction?.void && verdict(pad),
      totals(pad, pad.dealer === null ? null : tap),
    ),
    sheet(pad, (number) => openRound(state, number)),
    h("div.pad-next", {}, whatNext(state)),
  );
}

/**
 * Draws how a group's pad stands with the server. In the app the line keeps its room while it is empty, so
 * that the players' plates do not move when the signal comes and goes.
 * @param {PadState} pad
 */
function savingLine({ shared, unsaved, left_group, winners }) {
  const line = (/** @type {import("../../ui/dom.js").Child[]} */ ...parts) =>
    h("p.pad-saving", { role: "status" }, parts);
  if (left_group) return line(icon("warning"), t("pad.left_group.here", { name: left_group }));
  if (unsaved) return line(icon("wait"), t("sync.unsaved"));
  if (unsaved === null) return shared && store.server && store.app && line();
  return store.app?.connected || winners.length > 0 ? line() : line(icon("away"), t("pad.offline"));
}

/** @param {Open} state */
function whatNext(state) {
  const { pad, drafts } = state;
  const sent = drafts.find((draft) => draft.sent);
  if (sent || pad.winners.length === 0) {
    const number = sent?.number ?? pad.incomplete ?? pad.lines.length + 1;
    const label = t(sent ? "pad.saving" : pad.incomplete ? "pad.complete" : "pad.score", { number });
    return button(label, () => openRound(state, number), "wide.primary");
  }
  if (pad.back) return h("a.wide.primary.button", { href: pad.back }, t("pad.to_tournament"));
  async function rematch() {
    const { id } = await backend.rematchPad(pad.id);
    expectNewScreen();
    if (isShown(state)) location.assign(`#/pad/${id}`);
  }
  return [
    h("a.wide.ghost.button", { href: wayBack(pad) }, t("action.done")),
    button(t("action.rematch"), () => once("rematch", rematch).catch(complain), "wide.primary"),
  ];
}

function scrollToEnd() {
  const lines = find(".pad-lines");
  lines?.scrollTo(0, lines.scrollHeight);
}

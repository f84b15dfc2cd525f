// The dialog in which a round is written down or corrected: one question at a time, and one tap for each.

import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { closeDialogs, confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";
import { banner } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { expectNewScreen } from "../../ui/taps.js";
import { signed, t } from "../../ui/words.js";
import { answersSoFar, questionOnShow } from "./answers.js";
import { nameAt } from "./board.js";
import { clashes, isAnswered, isComplete, nameOut, newDraft, playing, steps, unanswered } from "./draft.js";
import { amend, changePad, discard, keepDrafts, sendRound } from "./writing.js";

/** @import {Draft} from "./draft.js" */
/** @import {Open} from "./writing.js" */

/** @param {Open} state @param {number} number @param {number} [seat] the player whose total was tapped to open the dialog */
export function openRound(state, number, seat) {
  const { pad, drafts } = state;
  // Closing the dialog cancels a correction, but the draft of a new round resumes where it was left.
  const goesOn = (/** @type {Draft} */ each) => each.sent || !(each.seen || clashes(pad, each));
  const kept = drafts.filter(goesOn);
  const draft = kept.find((each) => each.number === number) ?? newDraft(pad, number);
  if (seat !== undefined && !draft.sent) {
    if (pad.asks.out === 0) draft.at = steps(pad, draft).find((step) => step.seat === seat)?.key ?? draft.at;
    else if (pad.asks.out === 1 || draft.out.length === 0) nameOut(pad, draft, seat);
  }
  if (!draft.seen && !draft.sent && !pad.asks.dealer) draft.dealer = pad.dealer ?? draft.dealer;
  keepDrafts(state, [...new Set([...kept, draft])]);
  showDraft(state, draft);
}

/** @param {Open} state @param {Draft} draft */
function showDraft(state, draft) {
  expectNewScreen();
  update(state, { allNumbers: false });
  openDialog(
    draft.seen ? "pad.correct" : "pad.write",
    () => body(state, draft),
    () => footer(state, draft),
  );
  const dialog = store.dialogs.at(-1);
  if (dialog) dialogs.set(draft, dialog);
}

/** @type {WeakMap<Draft, import("../../store.js").Dialog>} */
const dialogs = new WeakMap();

/** @param {Open} state @param {Draft} draft */
export async function saveRound(state, draft) {
  const saved = await sendRound(state, draft);
  const dialog = dialogs.get(draft);
  const onShow = dialog && store.dialogs.includes(dialog);
  if (saved && onShow) dialog.element.close();
  // The dialog may have been closed while waiting for the network. Reopen it, so that the failed save is
  // noticed.
  if (!saved && !onShow && isShown(state) && !state.error) showDraft(state, draft);
}

/** @param {Open} state @param {Draft} draft */
function body(state, draft) {
  const { pad } = state;
  const choose = (/** @type {number} */ dealer) => amend(state, draft, { dealer });
  const clash = !draft.sent && clashes(pad, draft);
  return [
    clash && clashBanner(state, draft),
    h(
      "fieldset.pad-round",
      { disabled: Boolean(draft.sent) },
      h("legend.unseen", {}, t("pad.round", { number: draft.number })),
      answersSoFar(state, draft),
      !clash && questionOnShow(state, draft),
      pad.asks.dealer &&
        dropdown(t("pad.dealt"), playing(pad, draft), draft.dealer, (seat) => nameAt(pad, seat), choose),
    ),
  ];
}

/** @param {Open} state @param {Draft} draft */
function clashBanner(state, draft) {
  const { pad } = state;
  const { scores } = pad.lines[draft.number - 1] ?? {};
  const theirs = scores?.flatMap((score, seat) => (score ? `${nameAt(pad, seat)} ${signed(score)}` : []));
  /** @param {string} label @param {number} number @param {number} dealer */
  const putAt = (label, number, dealer) =>
    button(t(label, { number }), () => {
      expectNewScreen();
      Object.assign(draft, { number, dealer, seen: pad.lines[number - 1]?.round ?? null });
      draft.out = draft.out.filter((seat) => playing(pad, draft).includes(seat));
      keepDrafts(state);
      if (isComplete(pad, draft)) saveRound(state, draft);
    });
  return banner("clash", [t("pad.clash", { number: draft.number }), theirs?.join(" · ")].join(" "), [
    button(t("pad.clash.keep"), () => [expectNewScreen(), discard(state, draft), closeDialogs()], "primary"),
    draft.number <= pad.lines.length && putAt("pad.clash.replace", draft.number, draft.dealer),
    !draft.seen && pad.dealer !== null && putAt("pad.clash.add", pad.lines.length + 1, pad.dealer),
  ]);
}

/** @param {Open} state @param {Draft} draft */
function footer(state, draft) {
  const { pad } = state;
  const { number, sent } = draft;
  const [next, clash] = [unanswered(pad, draft), clashes(pad, draft)];
  const step = steps(pad, draft).find(({ key }) => key === draft.at);
  // Entering a hand of cards takes several taps, so the dialog cannot advance by itself and offers a Next
  // button.
  const goOn = step && next && isAnswered(draft, step) && next;
  function onclick() {
    expectNewScreen();
    if (goOn) amend(state, draft, { at: goOn.key });
    else saveRound(state, draft);
  }
  function remove() {
    const { revision } = pad;
    expectNewScreen();
    confirmFirst("pad.remove", t("pad.remove.sure", { number }), () => {
      expectNewScreen();
      discard(state, draft);
      closeDialogs();
      changePad(state, { type: "remove_round", number }, revision);
    });
  }
  const disabled = Boolean(sent) || clash || !(goOn || isComplete(pad, draft));
  return [
    draft.seen && !sent && !clash && button(t("pad.remove"), remove),
    h(
      "button.primary.wide.button",
      { type: "button", disabled, onclick },
      t(sent ? "pad.saving" : goOn ? "pad.next" : "pad.save", { number }),
    ),
  ];
}

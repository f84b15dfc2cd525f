// Keeping a pad up to date, and writing on it. A round stays in this browser until the pad has it.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { closeDialogs } from "../../ui/dialogs.js";
import { announce, toast } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { isShown } from "../../ui/page.js";
import { t } from "../../ui/words.js";
import { complain } from "../shared/problems.js";
import { newOnce } from "../shared/request_names.js";
import { clashes, isOnPad, roundOf } from "./draft.js";

/** @import {PadChange, PadState} from "../../protocol.js" */
/** @import {Draft} from "./draft.js" */
/** @typedef {{id: string, pad: PadState | null, error: unknown, drafts: Draft[], allNumbers: boolean}} Opening */
/** @typedef {Opening & {pad: PadState}} Open */

/** What an earlier visit noted, unless it is damaged. @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(noted(name));
  } catch {
    return null;
  }
}

/** After any change to a draft. @param {Opening} state */
export function keepDrafts(state, drafts = state.drafts) {
  update(state, { drafts });
  note(`pad.${state.id}`, drafts.length > 0 ? JSON.stringify(drafts) : "");
}

/** @param {Opening} state @param {Draft} draft */
export const discard = (state, draft) =>
  keepDrafts(
    state,
    state.drafts.filter((each) => each !== draft),
  );

/** Answers can overtake each other. @param {Opening} state @param {PadState} pad */
export function receive(state, pad) {
  const known = state.pad?.revision ?? -1;
  if (pad.revision < known && pad.started_ms === state.pad?.started_ms) return;
  update(state, { pad, error: null });
  if (known >= 0 && pad.revision > known)
    announce(pad.seats.map(({ name }, seat) => `${name} ${pad.totals[seat]}`).join(", "));
}

/** A passing fault must not take the scores off the table. @param {Opening} state @param {unknown} error */
export function fail(state, error) {
  if (state.pad && asProblem(error).code !== "no_such_pad") return;
  if (state.pad && isShown(state)) closeDialogs();
  update(state, { error });
}

/** After a refusal, which may mean that the pad has changed. @param {Opening} state */
const refresh = (state) =>
  backend.pad(state.id).then(
    (pad) => receive(state, pad),
    (error) => fail(state, error),
  );

/** Says why if refused, and gives false. @param {Open} state @param {PadChange["change"]} change @param {number} [revision] as it was when they decided */
export async function changePad(state, change, revision = state.pad.revision) {
  try {
    receive(state, await backend.changePad(state.id, { once: newOnce(), revision, change }));
    return true;
  } catch (error) {
    complain(error);
    await refresh(state);
    return false;
  }
}

/** Gives whether the pad has it now. @param {Open} state @param {Draft} draft @returns {Promise<boolean>} */
export async function sendRound(state, draft) {
  draft.sent ??= { once: newOnce(), revision: state.pad.revision };
  keepDrafts(state);
  const { sent, number } = draft;
  try {
    const round = roundOf(state.pad, draft);
    const change = { type: /** @type {const} */ ("write_round"), number, round };
    receive(state, await backend.changePad(state.id, { ...sent, change }));
  } catch (error) {
    const overtaken = asProblem(error).code === "pad_changed";
    await (overtaken ? refresh(state) : complain(error));
    draft.sent = null;
    keepDrafts(state);
    if (!overtaken || state.error) return false;
    if (state.pad.revision === sent.revision) return Boolean(complain(error));
    if (!clashes(state.pad, draft)) return sendRound(state, draft);
    if (!isOnPad(state.pad, draft)) return false;
    toast(t("pad.already", { number }));
  }
  discard(state, draft);
  return true;
}

/** @param {Opening} state @param {Draft} draft @param {Partial<Draft>} changes */
export function amend(state, draft, changes) {
  Object.assign(draft, changes);
  keepDrafts(state);
}

// Signals the player's turn with the tab's title, a sound and, where the browser supports it, a vibration.

import { sound } from "../../ui/sounds.js";
import { t } from "../../ui/words.js";
import { isMyTurn, isShared } from "./facts.js";

/** @import {State} from "../../protocol.js" */

/** @param {State | null} before @param {State} state */
export function showTurn(before, state) {
  const mine = isMyTurn(state);
  const title = mine ? `▶ ${t("turn.yours")} · Cinquillo` : "Cinquillo";
  if (document.title !== title) document.title = title;
  if (!mine || !before || before.step === state.step) return;
  sound("turn");
  if (isShared(state) && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([90, 60, 90]);
}

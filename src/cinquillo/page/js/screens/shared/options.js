// The options for a match against the computer.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { t } from "../../ui/words.js";
import { engineNews } from "./engine.js";
import { openTable } from "./opening.js";
import { gamePicker } from "./picker.js";
import { guestFields, levelField } from "./player_fields.js";
import { remember } from "./profile.js";
import { ruleLabel } from "./rule_controls.js";

/** @import {Explained} from "../../protocol.js" */

/**
 * Opens the options dialog. The calling screen must call `needRules(store.me.settings)` while a dialog is
 * open.
 */
export function openOptions() {
  const picker = gamePicker(() => store.me.settings, remember);
  openDialog(
    "home.options",
    () => [
      engineNews(),
      picker.main(),
      levelField(store.me.settings.level, (level) => remember({ level })),
      guestFields(store.me.settings, remember),
      picker.more(),
    ],
    () =>
      button(t("home.play"), () => picker.settledInDialog().then((open) => open && openTable()), "primary"),
  );
}

/**
 * A short label for each house rule that differs from the game's default, except the number of players.
 * @param {Explained} explained
 */
export function houseRuleLabels({ rules, controls }) {
  return controls.flatMap((control) => {
    const value = rules.house[control.rule];
    if (control.rule === "players" || value === undefined || value === null) return [];
    return [ruleLabel(rules, control, value)];
  });
}

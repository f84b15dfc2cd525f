// The options for a match against the computer.

import { store } from "../../store.js";
import { button, captioned } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { unfinishedCount } from "../unfinished.js";
import { openUnfinished } from "../unfinished_list.js";
import { knownRules } from "./answers.js";
import { engineNews } from "./engine.js";
import { loadCast } from "./late.js";
import { openTable } from "./opening.js";
import { gamePicker } from "./picker.js";
import { guestFields, levelField } from "./player_fields.js";
import { complain } from "./problems.js";
import { hasHouseRules, remember } from "./profile.js";
import { chosenRivals, rivalSeats } from "./rivals.js";
import { ruleLabel } from "./rule_controls.js";

/** @import {Explained} from "../../protocol.js" */

/**
 * Opens the options dialog. The calling screen must call `needRules(store.me.settings)` while a dialog is
 * open.
 * @param {string} title a catalogue key
 */
export function openOptions(title) {
  const picker = gamePicker(() => store.me.settings, remember);
  const play = () => picker.settledInDialog().then((open) => open && openTable());
  openDialog(
    title,
    () => [
      engineNews(),
      levelAndRivals(),
      picker.main(),
      guestFields(store.me.settings, remember),
      picker.more(),
      hasHouseRules() && houseRules(),
    ],
    () => [
      unfinishedCount() > 0 &&
        button(t("home.unfinished", { count: unfinishedCount() }), openUnfinished, "to-unfinished.plain"),
      button(t("home.play"), play, "primary"),
    ],
  );
}

/** Draws the house rules in force, with a button that returns to the game's own. */
function houseRules() {
  const explained = knownRules();
  const { game, house } = store.me.settings;
  const reset = () => remember({ game, house: house.players ? { players: house.players } : {} });
  const labels = explained && houseRuleLabels(explained).join(" · ");
  return h(
    "div.row-field",
    { key: "house rules" },
    h("p", {}, h("strong", {}, t("home.house_rules")), " ", labels),
    button(t("home.reset"), reset),
  );
}

/** The level counts only for seats that the cast leave free, so choosing one sends a full cast away. */
function levelAndRivals() {
  const chosen = chosenRivals();
  const isFull = chosen.length === rivalSeats();
  const faces = h(
    "span.rival-faces",
    {},
    chosen.slice(0, 3).map(({ id }) => avatar(id)),
  );
  const names = chosen.map(({ name }) => name).join(", ") || t("rivals.any");
  return [
    levelField(isFull ? "" : store.me.settings.level, (level) =>
      remember(isFull ? { level, rivals: [] } : { level }),
    ),
    button(
      [captioned(t("rivals"), names), faces, icon("forward")],
      () => loadCast().then((cast) => cast.chooseRivals(), complain),
      "ask-home",
    ),
  ];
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

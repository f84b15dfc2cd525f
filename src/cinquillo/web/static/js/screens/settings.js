// The settings of this device.

import { choice, paceField, toggle } from "../fields.js";
import { openDialog } from "../page.js";
import { me, remember, switchLanguage } from "../profile.js";
import { language, t } from "../words.js";

const SWITCHES = /** @type {const} */ (["sound", "large_cards", "confirm", "auto_pass"]);

/** @param {string} [kind] */
export function languageField(kind) {
  const { languages } = me.menu;
  return choice(
    t("field.language"),
    Object.keys(languages),
    language(),
    (code) => languages[code],
    switchLanguage,
    kind,
  );
}

/** @param {() => import("../dom.js").Child} [pace] a table's own pace control */
export function openSettings(pace = () => paceField(me.settings.pace, (pace) => remember({ pace }))) {
  openDialog("settings", () => [
    languageField(),
    pace(),
    SWITCHES.map((name) => toggle(t(`setting.${name}`), me.settings[name], (on) => remember({ [name]: on }))),
  ]);
}

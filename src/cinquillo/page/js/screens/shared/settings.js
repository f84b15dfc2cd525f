// The settings of this device.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice, dropdown, toggle } from "../../ui/fields.js";
import { fileButton } from "../../ui/files.js";
import { icon } from "../../ui/pictures.js";
import { voice } from "../../ui/speech.js";
import { language, t } from "../../ui/words.js";
import { chooseStep, stepRow } from "./child_steps.js";
import { exportHistory, storageSettings } from "./keeping.js";
import { openLate, withStyles } from "./late.js";
import { openNotifications } from "./notifying.js";
import { backLink } from "./person.js";
import { autoPlayFields, paceField } from "./player_fields.js";
import { remember, switchLanguage } from "./profile.js";

/** @import {Child} from "../../ui/dom.js" */

/** @param {"large_cards" | "sound" | "confirm" | "remarks"} name */
const switchFor = (name) =>
  toggle(t(`setting.${name}`), store.me.settings[name], (on) => remember({ [name]: on }));

function languageField() {
  const { languages } = store.me.menu;
  const note = store.texts["language.note"];
  return [
    dropdown(
      t("field.language"),
      Object.keys(languages),
      language(),
      (code) => `${languages[code]}`,
      switchLanguage,
    ),
    note && h("small", {}, note),
  ];
}

/** @param {"felt" | "back"} look @param {string[]} names */
function lookField(look, names) {
  const sample = (/** @type {string} */ name) => [
    h(look === "felt" ? "span.swatch" : "span.card-back", { [`data-${look}`]: name }),
    // A prize is named after its town, once `needPrizes` has fetched the words.
    store.texts[`colour.${name}`] ?? store.texts[name.replace("-", ".")],
  ];
  const choose = (/** @type {string} */ name) => remember({ [look]: name });
  return choice(t(`field.${look}`), names, store.me.settings[look], sample, choose, "looks");
}

/** Asking for the moves to be spoken also turns the sound on, without which nothing is said. */
function speechField() {
  const { speak_moves, sound } = store.me.settings;
  return [
    toggle(t("setting.speak_moves"), speak_moves, (on) => remember({ speak_moves: on, sound: sound || on })),
    speak_moves &&
      !voice() &&
      h("p.lesson", { role: "status" }, t("setting.no_voice"), " ", t("child.get_voice")),
  ];
}

const paceFields = () => [
  paceField(store.me.settings.pace, (pace) => remember({ pace })),
  autoPlayFields(remember),
];

function childRow() {
  const step = store.me.settings.child_help;
  return stepRow(step, () => chooseStep(step, (child_help) => child_help && remember({ child_help })));
}

/** @param {File} file */
const importFile = (file) =>
  openLate(
    () => withStyles(import("./opening_files.js")),
    (code) => code.openFile(file),
  );

/** Draws Export and Import. Both wait for an import under way, whose progress is in My matches. */
const files = () =>
  h(
    "fieldset.files",
    { key: "files" },
    h("legend", {}, t("settings.files")),
    store.importing?.over === false
      ? h("a.plain.button", { href: "#/history" }, t("import.busy"))
      : h(
          "div.button-row",
          {},
          button(t("history.export"), exportHistory),
          fileButton(t("history.import"), importFile),
        ),
    h("small", {}, t("history.export.holds")),
  );

/**
 * Opens the settings dialog. A table passes its own controls for the pace and the forced moves, and has a
 * child's help in its menu.
 * @param {() => Child} [tableFields]
 */
export function openSettings(tableFields) {
  openDialog("settings", () => [
    backLink("plain"),
    languageField(),
    // Someone who cannot read the page must not have to search it for these.
    switchFor("large_cards"),
    switchFor("sound"),
    speechField(),
    lookField("felt", store.me.menu.felts),
    lookField("back", store.me.menu.backs),
    (tableFields ?? paceFields)(),
    switchFor("confirm"),
    switchFor("remarks"),
    !tableFields && childRow(),
    storageSettings(),
    files(),
    store.server && button([icon("bell"), t("notifications")], openNotifications),
    h("a.plain.button", { href: "#/you" }, icon("people"), t("you.title")),
    h("a.plain.button", { href: "#/privacy" }, icon("lock"), t("privacy.title")),
  ]);
}

// The first screen.

import { backend } from "../backend/index.js";
import { fan } from "../cards/faces.js";
import { store } from "../store.js";
import { button } from "../ui/buttons.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { entry } from "../ui/fields.js";
import { avatar, icon } from "../ui/pictures.js";
import { listOf, t, when } from "../ui/words.js";
import { needRules } from "./shared/answers.js";
import { goToTable, openTable } from "./shared/opening.js";
import { gamePicker } from "./shared/picker.js";
import { guestFields, levelField } from "./shared/player_fields.js";
import { loadProfile, remember } from "./shared/profile.js";
import { languageField, openSettings } from "./shared/settings.js";

/** @import {Unfinished} from "../protocol.js" */
/** @import {Screen} from "../store.js" */

/** @returns {Screen<null>} */
export const homeScreen = () => ({
  state: null,
  enter: () => loadProfile().catch(() => {}),
  prepare: () => store.dialogs.length > 0 && needRules(store.me.settings),
  draw,
});

function draw() {
  return h(
    "main.home",
    {},
    h(
      "div.home-title",
      {},
      fan("spanish", ["12c", "1e", "5o", "11b", "10o"]),
      h("h1", { tabindex: -1 }, "Cinquillo"),
      h("p", {}, t("home.tagline")),
    ),
    h(
      "div.home-actions",
      {},
      button(t("home.play"), () => openTable(), "huge.primary"),
      h("p.home-choice", {}, summary()),
      store.me.tables.length > 0 && h("ul.resume", {}, store.me.tables.map(resumeLink)),
      button([icon("people"), t("home.family")], openFamily, "family.ghost"),
      h(
        "div.home-links",
        {},
        button([avatar("rabbit"), t("kind.child")], () => openTable({ kind: "child" }), "tile"),
        button([icon("cap"), t("kind.tutorial")], () => openTable({ kind: "tutorial" }), "tile"),
        button([icon("calendar"), t("kind.daily")], () => openTable({ kind: "daily" }), "tile"),
      ),
      h(
        "div.home-links.minor",
        {},
        button([icon("cards"), t("home.options")], openOptions, "tile"),
        h("a.tile.button", { href: "#/help" }, icon("rules"), t("home.help")),
        h("a.tile.button", { href: "#/history" }, icon("chart"), t("history")),
        button([icon("sliders"), t("settings")], () => openSettings(), "tile"),
      ),
      languageField("languages"),
    ),
  );
}

function summary() {
  const { game, house, level } = store.me.settings;
  return [t(`game.${game}`), t("players", { count: house.players ?? 4 }), t(`level.${level}`)].join(" · ");
}

/** @param {Unfinished} table */
function resumeLink({ id, shared, kind, game, names, touched_ms }) {
  // A plain match has no label of its own, and goes by its game.
  const what = shared ? listOf(names) : (store.texts[`kind.${kind}`] ?? t(`game.${game}`));
  return h(
    "li",
    { key: id },
    h(
      "a.plain.button",
      { href: `#/t/${id}` },
      t("home.continue"),
      h("small", {}, `${what} · ${when(touched_ms)}`),
    ),
  );
}

function openOptions() {
  const picker = gamePicker(() => store.me.settings, remember);
  openDialog(
    "home.options",
    () => [
      picker.main(),
      levelField(store.me.settings.level, (level) => remember({ level })),
      guestFields(store.me.settings, remember),
      picker.more(),
    ],
    () => button(t("home.play"), () => picker.settled().then(() => openTable()), "primary"),
  );
}

function openFamily() {
  const host = () => openTable({ shared: true });
  const join = (/** @type {string} */ code) => goToTable(() => backend.findTable(code));
  openDialog("home.family", () => [
    guestFields(store.me.settings, remember, host),
    button(t("family.host"), host, "wide.primary"),
    h("hr"),
    entry(t("family.code"), t("family.join"), join, {
      inputmode: "numeric",
      placeholder: "123 456",
      maxlength: 20,
    }),
  ]);
}

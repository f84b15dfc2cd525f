// The first screen.

import { request } from "../api.js";
import { avatar, fan, icon } from "../art.js";
import { h } from "../dom.js";
import { entry, guestFields, levelField } from "../fields.js";
import { button, openDialog, redraw, toast } from "../page.js";
import { loadProfile, me, openTable, remember } from "../profile.js";
import { explain, listOf, t, when } from "../words.js";
import { gamePicker } from "./picker.js";
import { languageField, openSettings } from "./settings.js";

/** @import {Me} from "../types.js" */

/** @returns {import("../page.js").Screen} */
export function homeScreen() {
  loadProfile().then(redraw, () => {});
  let opening = false;

  /** A double tap opens one table. @param {Parameters<typeof openTable>[0]} [wanted] */
  async function open(wanted) {
    if (opening) return;
    opening = true;
    await openTable(wanted);
    opening = false;
  }

  const draw = () =>
    h(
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
        button(t("home.play"), () => open(), "huge.primary"),
        h("p.home-choice", {}, summary()),
        me.tables.length > 0 && h("ul.resume", {}, me.tables.map(resumeLink)),
        button(
          [icon("people"), t("home.family")],
          () => openFamily(() => open({ shared: true })),
          "family.ghost",
        ),
        h(
          "div.home-links",
          {},
          button([avatar("rabbit"), t("kind.child")], () => open({ kind: "child" }), "tile"),
          button([icon("cap"), t("kind.tutorial")], () => open({ kind: "tutorial" }), "tile"),
          button([icon("calendar"), t("kind.daily")], () => open({ kind: "daily" }), "tile"),
        ),
        h(
          "div.home-links.minor",
          {},
          button([icon("cards"), t("home.options")], () => openOptions(() => open()), "tile"),
          h("a.tile.button", { href: "#/help" }, icon("rules"), t("home.help")),
          h("a.tile.button", { href: "#/history" }, icon("chart"), t("history")),
          button([icon("sliders"), t("settings")], () => openSettings(), "tile"),
        ),
        languageField("languages"),
      ),
    );
  return { draw };
}

function summary() {
  const { game, house, level } = me.settings;
  return [t(`game.${game}`), t("players", { count: house.players ?? 4 }), t(`level.${level}`)].join(" · ");
}

/** @param {Me["tables"][number]} table */
function resumeLink({ id, shared, kind, game, names, touched_ms }) {
  const what = shared ? listOf(names) : t(kind === "match" ? `game.${game}` : `kind.${kind}`);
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

/** @param {() => unknown} play */
function openOptions(play) {
  const picker = gamePicker(() => me.settings, remember);
  openDialog(
    "home.options",
    () => [
      picker.main(),
      levelField(me.settings.level, (level) => remember({ level })),
      guestFields(me.settings, remember),
      picker.more(),
    ],
    () => button(t("home.play"), () => picker.settled().then(play), "primary"),
  );
}

/** @param {() => unknown} host */
function openFamily(host) {
  /** @param {string} code */
  async function join(code) {
    try {
      location.hash = `#/t/${(await request("POST", "api/codes", { code })).id}`;
    } catch (error) {
      toast(explain(error));
    }
  }
  openDialog("home.family", () => [
    guestFields(me.settings, remember, host),
    button(t("family.host"), host, "wide.primary"),
    h("hr"),
    entry(t("family.code"), t("family.join"), join, {
      inputmode: "numeric",
      placeholder: "123 456",
      maxlength: 20,
    }),
  ]);
}

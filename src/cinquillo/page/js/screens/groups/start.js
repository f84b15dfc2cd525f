// The family's screen outside any one group. Someone with no group gets the ways to play. A member gets the
// list of their groups instead, so that they open no table here that misses the standings.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { find, h } from "../../ui/dom.js";
import { fileButton } from "../../ui/files.js";
import { isShown, pageHead } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { connectionNote } from "../shared/engine.js";
import { openFile } from "../shared/opening_files.js";
import { backLink } from "../shared/person.js";
import { guestFields, nameField } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { loadProfileQuietly, remember } from "../shared/profile.js";
import { importOpened, importReport } from "./importing.js";
import { portrait, who } from "./visit.js";
import { playBestWay, ways } from "./ways.js";
import { inOwnZone } from "./zones.js";

/** @import {Screen} from "../../store.js" */
/** @typedef {{name: string, importing: import("./importing.js").GroupReport | null}} Start */

/** @returns {Screen<Start>} */
export const startScreen = () => ({
  state: { name: "", importing: null },
  enter: () => loadProfileQuietly(),
  prepare: importOpened,
  draw,
});

/**
 * Founds a group that plays the game and house rules chosen in this device's settings.
 * @param {Start} state
 */
const foundGroup = (state) =>
  once("group", async () => {
    const { game, house, name, avatar } = store.me.settings;
    // The field may be a screen above the button. The server's refusal says what is missing.
    if (!name.trim()) find("input[autocomplete=nickname]")?.focus();
    const wanted = { name: state.name, game, house, founder: { name, avatar } };
    const { id } = await inOwnZone((zone) => backend.foundGroup({ ...wanted, zone }));
    if (!isShown(state)) return;
    expectNewScreen();
    location.replace(`#/g/${id}`);
  }).catch(complain);

/** @param {Start} state */
function draw(state) {
  const { groups, settings } = store.me;
  const found = () => foundGroup(state);
  const hasGroups = groups.length > 0;
  // With no group, the name is asked for once, at the top, where Enter founds a group only if one is named.
  const me = guestFields(settings, remember, hasGroups || state.name ? found : playBestWay);
  return h(
    "main.help.group.family",
    {},
    pageHead(t("home.family")),
    backLink("ghost"),
    state.importing && importReport(state.importing),
    hasGroups ? h("div.paper.menu", { key: "groups" }, groups.map(groupLink)) : ways(me),
    h(
      "section.paper.form",
      { key: "found" },
      hasGroups
        ? h("h2", {}, t("groups.found"))
        : h(
            "div.gathering",
            {},
            h("span.huddle", {}, ["hen", "owl", "bear", "fox", "rabbit"].map(avatar)),
            h("p", {}, t("groups.why")),
          ),
      nameField(t("group.its_name"), state.name, (name) => update(state, { name }), found, {
        placeholder: t("groups.example"),
      }),
      hasGroups && me,
      button(t("groups.found"), found, "wide.plain"),
      connectionNote(),
      h("p.small-print", {}, t("groups.have_one")),
      state.importing?.over !== false && fileButton(t("groups.import"), openFile),
    ),
  );
}

/** @param {import("../../protocol.js").GroupSummary} group */
const groupLink = ({ id, name, my_name, my_avatar }) =>
  h(
    "a.item.button",
    { href: `#/g/${id}` },
    portrait({ avatar: my_avatar }),
    who({ name }, my_name),
    icon("forward"),
  );

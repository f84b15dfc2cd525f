// A shared table before the deal.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { choice } from "../fields.js";
import { button, iconButton, openDialog, toast } from "../page.js";
import { askRules, knownRules } from "../profile.js";
import { gameLabel, gamePicker } from "../screens/picker.js";
import { explain, t } from "../words.js";
import { isHost, playerById } from "./facts.js";
import { invitation } from "./invite.js";
import { openSeatAsk, sitForm } from "./joining.js";
import { openMenu, openRules } from "./menu.js";
import { hostOptions, roster } from "./roster.js";

/** @import {Table} from "./screen.js" */

/** @param {Table} table */
export function createLobby(table) {
  const sitting = sitForm(table, false);
  return () => {
    const { state, tv } = table;
    const seated = state.you.seats.length > 0;
    const host = playerById(state, state.host);
    // A guest who has just sat down wants to see who else is here.
    const isGuest = seated && !isHost(state);
    const invite =
      (seated || tv) &&
      h("section.paper", { key: "invite" }, h("h2", {}, t("invite")), invitation(state, tv));
    return h(
      "main.lobby",
      { ".tv": tv },
      h(
        "div.top-bar",
        {},
        iconButton("menu", t("menu"), () => openMenu(table)),
        h("h1", { tabindex: -1 }, host ? t("lobby.title", { name: host.name }) : "Cinquillo"),
      ),
      h(
        "div.lobby-panels",
        {},
        seated || tv ? !isGuest && invite : joinPanel(table, sitting),
        h(
          "section.paper",
          { key: "seats" },
          h("h2", {}, t("table.players")),
          roster(table),
          isHost(state) && seatCount(table),
          seated &&
            button(
              [icon("plus"), t("lobby.same_device")],
              () => openDialog("lobby.same_device", sitForm(table, true)),
              "link",
            ),
        ),
        h(
          "section.paper",
          { key: "game" },
          h("h2", {}, t("field.game")),
          h("div.game-chosen", {}, gameLabel(state.rules.game)),
          !tv &&
            h(
              "div.button-row",
              {},
              button(t("menu.rules"), () => openRules(table)),
              isHost(state) && button(t("lobby.change_game"), () => openPicker(table)),
            ),
          hostOptions(table),
        ),
        isGuest && invite,
      ),
      h(
        "div.lobby-foot",
        {},
        isHost(state) ? dealButton(table) : host && h("p", {}, t("lobby.waiting", { name: host.name })),
      ),
    );
  };
}

/** @param {Table} table @param {ReturnType<typeof sitForm>} sitting */
function joinPanel(table, sitting) {
  const { removed } = table.state.you;
  return h(
    "section.paper",
    { key: "join" },
    h("h2", {}, t("join.title")),
    removed ? h("p", {}, t("error.removed")) : sitting(),
    button(t(removed ? "join.take_seat" : "join.returning"), () => openSeatAsk(table), "link"),
  );
}

/** @param {Table} table */
function dealButton(table) {
  const empty = table.state.seats.filter((player) => !player).length;
  const deal = () => table.send({ type: "deal", step: table.state.step });
  return [
    button(t("action.deal"), deal, "wide.primary"),
    empty > 0 && h("p", {}, t("lobby.bots_fill", { count: empty })),
  ];
}

/** @param {Table} table */
function seatCount({ state, send }) {
  const { game, house } = state.rules;
  const people = state.seats.filter((player) => player && !player.level).length;
  const sizes = knownRules(state.rules)
    ?.choices.players?.map(Number)
    .filter((size) => size >= people);
  const resize = (/** @type {number} */ players) =>
    askRules({ game, house: { ...house, players } }).then(
      ({ rules }) => send({ type: "set_rules", game, house: rules.house }),
      (error) => toast(explain(error)),
    );
  return choice(t("lobby.seats"), sizes ?? [state.seats.length], state.seats.length, String, resize);
}

/** @param {Table} table */
function openPicker(table) {
  const picker = gamePicker(
    () => table.state.rules,
    (chosen) => table.send({ type: "set_rules", ...chosen }),
  );
  openDialog(
    "lobby.change_game",
    () => [picker.main(), picker.more()],
    (close) => button(t("action.done"), close, "primary"),
  );
}

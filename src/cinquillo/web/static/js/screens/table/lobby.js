// A shared table before the deal.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { icon } from "../../ui/pictures.js";
import { language, t } from "../../ui/words.js";
import { knownRules } from "../shared/answers.js";
import { gameLabel, gamePicker } from "../shared/picker.js";
import { complain } from "../shared/problems.js";
import { beBigScreen } from "./big_screen.js";
import { send } from "./commands.js";
import { isHost, playerById } from "./facts.js";
import { invitation } from "./invite.js";
import { openSameDevice, openSeatAsk, returnButtons, sitForm } from "./joining.js";
import { openMenu, openRules } from "./menu.js";
import { hostOptions, roster } from "./roster.js";

/** @import {Table} from "./state.js" */

/** @param {Table} table */
export function lobby(table) {
  const { state, tv } = table;
  const seated = state.you.seats.length > 0;
  const host = playerById(state, state.host);
  // A guest who has just sat down wants to see who else is here.
  const isGuest = seated && !isHost(state);
  const invite =
    !store.app &&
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
      seated || tv ? !isGuest && invite : joinPanel(table),
      h(
        "section.paper",
        { key: "seats" },
        h("h2", {}, t("table.players")),
        roster(table),
        isHost(state) && seatCount(table),
        seated &&
          button(
            [icon("plus"), t("lobby.same_device")],
            () => openSameDevice(table),
            store.app ? "wide.plain" : "link",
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
      isHost(state) || (seated && host?.idle)
        ? dealButton(table)
        : host && h("p", {}, t("lobby.waiting", { name: host.name })),
    ),
  );
}

/** @param {Table} table */
function joinPanel(table) {
  const { removed } = table.state.you;
  return h(
    "section.paper",
    { key: "join" },
    h("h2", {}, t("join.title")),
    h(
      "div.menu",
      {},
      returnButtons(table, () => {}),
    ),
    removed ? h("p", {}, t("error.removed")) : sitForm(table, false),
    !store.app && button(t(removed ? "join.take_seat" : "join.returning"), () => openSeatAsk(table), "link"),
    !store.app && button([icon("screen"), t("tv.use")], () => beBigScreen(table.id)),
  );
}

/** @param {Table} table */
function dealButton(table) {
  const empty = table.state.seats.filter((player) => !player).length;
  const deal = () => send(table, { type: "deal", step: table.state.step });
  return [
    button(t("action.deal"), deal, "wide.primary"),
    empty > 0 && h("p", {}, t("lobby.bots_fill", { count: empty })),
  ];
}

/** @param {Table} table */
function seatCount(table) {
  const { state } = table;
  const { game, house } = state.rules;
  const people = state.seats.filter((player) => player && !player.level).length;
  const sizes = knownRules()
    ?.choices.players?.map(Number)
    .filter((size) => size >= people);
  const resize = (/** @type {number} */ players) =>
    backend
      .explainRules({ game, house: { ...house, players } }, language())
      .then(({ rules }) => send(table, { type: "set_rules", game, house: rules.house }), complain);
  return choice(t("lobby.seats"), sizes ?? [state.seats.length], state.seats.length, String, resize);
}

/** @param {Table} table */
function openPicker(table) {
  const picker = gamePicker(
    () => table.state.rules,
    (chosen) => send(table, { type: "set_rules", ...chosen }),
  );
  openDialog(
    "lobby.change_game",
    () => [picker.main(), picker.more()],
    (close) => button(t("action.done"), close, "primary"),
  );
}

// The table's menu, and its rules panel.

import { replacePlace } from "../../ui/back.js";
import { menuItem } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { knownRules, ruleList } from "../shared/answers.js";
import { loadCast, openLate } from "../shared/late.js";
import { complain } from "../shared/problems.js";
import { ruleSentences } from "../shared/rule_topics.js";
import { openSettings } from "../shared/settings.js";
import { beBigScreen } from "./big_screen.js";
import { helpable, openChildHelp } from "./child_seats.js";
import { mayHaveClues, openClues } from "./clues.js";
import { send } from "./commands.js";
import { isHost, isOneDevice, myGroup, myPlayers, showsScore } from "./facts.js";
import { openSeatAsk, returnButtons } from "./joining.js";
import { askWho, depart, leave, shutOutOthers } from "./my_seats.js";
import { forcedMoves, hostOptions, roster, tablePace } from "./roster.js";

/** @import {Table} from "./state.js" */

/** A table that others can join fetches this at once, so that its menu still works if the connection drops. */
export const loadInvite = async () => await import("./invite.js");

/** @param {Table} table */
export function openRules(table) {
  openDialog("menu.rules", () => {
    const [{ rules, traits }, explained] = [table.state, knownRules()];
    const sentences = explained ? ruleSentences(explained, traits.whole_match).map(({ text }) => text) : [];
    return [
      h("h3", {}, t(`game.${rules.game}`)),
      explained && ruleList({ ...explained, sentences }),
      // The class shows this only on a screen so small that the seats' figures have lost their words.
      showsScore(table.state) && h("small.bare", {}, t("table.figures")),
    ];
  });
}

/** @typedef {(picture: string, key: string, act: () => unknown) => import("../../ui/dom.js").Child} Item draws a row that closes the menu and acts */

/** Whether people took their seats in a lobby, to which the table can return. @param {Table} table */
const hasLobby = ({ state }) => Boolean(state.code || state.one_device);

/** @param {Table} table */
export function openMenu(table) {
  openDialog("menu", (close) => {
    /** @type {Item} */
    const item = (picture, key, act) => menuItem(picture, key, () => [close(), act()]);
    return h(
      "div.menu",
      {},
      returnButtons(table, close),
      usualItems(table, item),
      hasLobby(table) && seatingItems(table, item),
      leavingItems(table, item),
    );
  });
}

/** @param {Table} table @param {Item} item */
function usualItems(table, item) {
  const { state } = table;
  const { tournament } = state;
  const goTo = (/** @type {string} */ place) => () => location.assign(`#/${place}`);
  return [
    tournament && item("crown", "tournament.back", goTo(`tournament/${tournament.id}`)),
    item("home", "menu.home", goTo("")),
    myGroup(state) && item("crown", "group", goTo(`g/${state.group}`)),
    item("sliders", "settings", () => openSettings(() => [tablePace(table), forcedMoves(table)])),
    helpable(state).length > 0 && item("finger", "child.help", () => openChildHelp(table)),
    item("rules", "home.help", goTo(`help/${state.id}`)),
    state.stop && item("star", "kind.journey", goTo("journey")),
    state.daily && item("flame", "daily.calendar", goTo("daily")),
    state.seats.some((player) => player?.character) &&
      item("search", "rivals.habits", () => loadCast().then((cast) => cast.openSeated(table), complain)),
    mayHaveClues(table) && item("eye", "clues", () => openClues(table)),
  ];
}

/** @param {Table} table @param {Item} item */
function seatingItems(table, item) {
  const { you, match, seats } = table.state;
  const [seated, hosting] = [you.seats.length > 0, isHost(table.state)];
  const players = hosting ? "table.players.host" : "table.players";
  const invite = () =>
    openLate(loadInvite, (code) => openDialog("invite", () => code.invitation(table.state)));
  const linkToSeat = () =>
    askWho("personal", myPlayers(table.state), (player) =>
      openLate(loadInvite, (code) => code.openPersonalLink(table, player)),
    );
  const rearrange = () =>
    confirmFirst("action.rearrange", t("menu.rearrange.sure"), () =>
      send(table, { type: "end_match", step: table.state.step }),
    );
  return [
    item("people", players, () => openDialog(players, () => [roster(table), hostOptions(table)])),
    !isOneDevice(table.state) && [
      item("screen", "invite", invite),
      seated && item("link", "personal", linkToSeat),
    ],
    you.joined.length > 0 && item("close", "menu.shut_out", () => shutOutOthers(table)),
    seated &&
      match &&
      seats.some((player) => player?.level) &&
      item("plus", "lobby.same_device", () => openSeatAsk(table, "")),
    match?.result && hosting && item("cards", "action.rearrange", rearrange),
  ];
}

/** The ways to give up a seat, and to start or stop being the big screen. @param {Table} table @param {Item} item */
function leavingItems(table, item) {
  const { id, tv, state } = table;
  const { you, match, traits } = state;
  const seated = you.seats.length > 0;
  const mayLeave = seated && !state.tournament && !(traits.strangers && match?.winners.length);
  const confirmed = (/** @type {string} */ key, /** @type {() => unknown} */ act) =>
    item("leave", key, () => confirmFirst(key, t(`${key}.sure`), act));
  return [
    !isOneDevice(state) && !tv && !seated && state.code && item("screen", "tv.use", () => beBigScreen(id)),
    tv && confirmed("menu.no_tv", () => replacePlace(`#/t/${id}/seat`)),
    mayLeave &&
      item("leave", hasLobby(table) || traits.strangers ? "menu.leave" : "menu.abandon", () => leave(table)),
    !seated && you.vacated.length > 0 && confirmed("menu.forget", () => depart(table)),
  ];
}

// The table's menu, and its rules panel.

import { replacePlace } from "../../ui/back.js";
import { menuItem } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { knownRules, ruleList } from "../shared/answers.js";
import { stepRow } from "../shared/child_steps.js";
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

/**
 * The settings row for a child's help. At a table, the row edits the help of that table's seats and not the
 * device's default.
 * @param {Table} table
 */
function childRow(table) {
  const people = helpable(table.state);
  const step = people.find((player) => player.child_help)?.child_help ?? null;
  return people.length > 0 && stepRow(step, () => openChildHelp(table));
}

/** @param {Table} table */
export function openMenu(table) {
  openDialog("menu", (close) => {
    const { code, you, match, tournament } = table.state;
    const [seated, hasLobby] = [you.seats.length > 0, code || table.state.one_device];
    const { strangers } = table.state.traits;
    const players = isHost(table.state) ? "table.players.host" : "table.players";
    /** @param {string} picture @param {string} key @param {() => unknown} act */
    const item = (picture, key, act) => menuItem(picture, key, () => [close(), act()]);
    return h(
      "div.menu",
      {},
      returnButtons(table, close),
      tournament && item("crown", "tournament.back", () => location.assign(`#/tournament/${tournament.id}`)),
      item("home", "menu.home", () => location.assign("#/")),
      myGroup(table.state) && item("crown", "group", () => location.assign(`#/g/${table.state.group}`)),
      item("sliders", "settings", () =>
        openSettings(
          () => [tablePace(table), forcedMoves(table)],
          () => childRow(table),
        ),
      ),
      helpable(table.state).length > 0 && item("finger", "child.help", () => openChildHelp(table)),
      item("rules", "home.help", () => location.assign(`#/help/${table.state.id}`)),
      table.state.stop && item("star", "kind.journey", () => location.assign("#/journey")),
      table.state.daily && item("flame", "daily.calendar", () => location.assign("#/daily")),
      table.state.seats.some((player) => player?.character) &&
        item("search", "rivals.habits", () => loadCast().then((cast) => cast.openSeated(table), complain)),
      mayHaveClues(table) && item("eye", "clues", () => openClues(table)),
      hasLobby && [
        item("people", players, () => openDialog(players, () => [roster(table), hostOptions(table)])),
        !isOneDevice(table.state) &&
          item("screen", "invite", () =>
            openLate(loadInvite, (code) => openDialog("invite", () => code.invitation(table.state))),
          ),
        !isOneDevice(table.state) &&
          seated &&
          item("link", "personal", () =>
            askWho("personal", myPlayers(table.state), (player) =>
              openLate(loadInvite, (code) => code.openPersonalLink(table, player)),
            ),
          ),
        you.joined.length > 0 && item("close", "menu.shut_out", () => shutOutOthers(table)),
        seated &&
          match &&
          table.state.seats.some((player) => player?.level) &&
          item("plus", "lobby.same_device", () => openSeatAsk(table, "")),
        match?.result &&
          isHost(table.state) &&
          item("cards", "action.rearrange", () =>
            confirmFirst("action.rearrange", t("menu.rearrange.sure"), () =>
              send(table, { type: "end_match", step: table.state.step }),
            ),
          ),
      ],
      !isOneDevice(table.state) &&
        !table.tv &&
        !seated &&
        code &&
        item("screen", "tv.use", () => beBigScreen(table.id)),
      table.tv &&
        item("leave", "menu.no_tv", () =>
          confirmFirst("menu.no_tv", t("menu.no_tv.sure"), () => replacePlace(`#/t/${table.id}/seat`)),
        ),
      seated &&
        !tournament &&
        !(strangers && match?.winners.length) &&
        item("leave", hasLobby || strangers ? "menu.leave" : "menu.abandon", () => leave(table)),
      !seated &&
        you.vacated.length > 0 &&
        item("leave", "menu.forget", () =>
          confirmFirst("menu.forget", t("menu.forget.sure"), () => depart(table)),
        ),
    );
  });
}

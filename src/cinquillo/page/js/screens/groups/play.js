// A group's Play tab: the tables, pads and tournaments in progress, and the ways to start new ones.

import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { knownRules } from "../shared/answers.js";
import { onDevice } from "../shared/engine.js";
import { houseRuleLabels } from "../shared/options.js";
import { gameLabel } from "../shared/picker.js";
import { isCutOff } from "./cut_off.js";
import { leagueCard } from "./league_card.js";
import { openPersonalLink } from "./links.js";
import { waysToGrow } from "./people.js";
import { openGroupRules } from "./settings.js";
import { sitAt } from "./sitting.js";
import { meIn, membersOf, who } from "./visit.js";
import { ways } from "./ways.js";

/** @import {GroupTable, TournamentSummary} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Open} from "./visit.js" */

const FACES = 4;

/** @param {Open} visit */
export function playTab(visit) {
  const { group } = visit;
  const going = [
    ...group.tables.map((table) => tableRow(visit, table)),
    ...group.tournaments.filter(({ stage }) => stage !== "over").map(tournamentRow),
    ...group.pads.map((pad) =>
      row(
        pad.id,
        pad.avatars,
        pad.names,
        `${t("pad")} · ${t(group.unsaved?.includes(pad.id) ? "sync.unsaved" : `game.${pad.game}`)}`,
        link(`#/pad/${pad.id}`),
      ),
    ),
  ];
  const past = group.tournaments.filter(({ stage }) => stage === "over").map(tournamentRow);
  const league = leagueCard(group.id, t("league.title"));
  return [
    visit.founding && !isCutOff(group) && firstSteps(visit),
    going.length > 0 &&
      h("section.paper", { key: "going" }, h("h2", {}, t("group.going")), h("ul.roster.going", {}, going)),
    // The league comes first only where there are others to play in it.
    visit.hadRivals ? [league, waysToPlay(visit)] : [waysToPlay(visit), league],
    past.length > 0 &&
      h(
        "section.paper",
        { key: "past" },
        h("h2", {}, t("group.tournaments")),
        h("ul.roster.going", {}, past),
      ),
    !onDevice(group.id) &&
      !isCutOff(group) &&
      !group.has_link &&
      h(
        "section.paper.advice",
        { key: "link" },
        icon("lock"),
        h("p", {}, t("group.save_link.why")),
        button(t("group.save_link"), () => openPersonalLink(visit, meIn(group))),
      ),
  ];
}

/** @param {string} href */
const link = (href) => h("a.plain.button", { href }, t("group.open"));

/** @param {string} key @param {string[]} faces @param {string[]} names @param {string} detail @param {Child} action */
const row = (key, faces, names, detail, action) =>
  h(
    "li",
    { key },
    h("span.huddle", {}, faces.slice(0, FACES).map(avatar)),
    h("span.who", {}, listOf(names), h("small", {}, detail)),
    action,
  );

/** @param {TournamentSummary} tournament */
function tournamentRow({ id, name, entrants, winners }) {
  const detail =
    winners.length > 0 ? [icon("crown"), listOf(winners)] : t("group.members", { count: entrants });
  return h(
    "li",
    { key: id },
    h("span.medal", {}, icon("star")),
    who({ name: name || t("group.tournament") }, detail),
    link(`#/tournament/${id}`),
  );
}

/** @param {Open} visit @param {GroupTable} table */
function tableRow({ group }, { id, game, names, avatars, playing, seated }) {
  const action =
    seated || playing
      ? h(
          `a.${seated ? "primary" : "plain"}.button`,
          { href: `#/t/${id}` },
          t(seated ? "home.continue" : "group.watch"),
        )
      : button(t("group.sit"), () => sitAt(id, meIn(group)), "primary");
  return row(
    id,
    avatars,
    names,
    `${t(`game.${game}`)} · ${t(playing ? "group.playing" : "group.waiting")}`,
    action,
  );
}

/** @param {Open} visit */
const firstSteps = (visit) =>
  h(
    "section.paper.first-steps",
    { key: "first" },
    h("h2", {}, t("group.first")),
    h("p", {}, t(onDevice(visit.id) ? "group.first.text.here" : "group.first.text")),
    waysToGrow(visit),
    membersOf(visit.group).length > 1 && h("p", {}, listOf(membersOf(visit.group).map(({ name }) => name))),
  );

/** @param {Open} visit */
function waysToPlay(visit) {
  const { group, counts } = visit;
  const rules = knownRules();
  const choices = [
    h("div.game-chosen", {}, gameLabel(group.game)),
    rules && h("p.small-print", {}, houseRuleLabels(rules).join(" · ")),
    meIn(group).keeper &&
      !isCutOff(group) &&
      button(t("group.change_rules"), () => openGroupRules(visit), "link"),
    toggle(t("family.counts"), counts, (counts) => update(visit, { counts })),
  ];
  return ways(choices, group, counts);
}

// A group's Standings tab: the podium, the league table, the records and each member's head-to-head scores.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice, dropdown } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { dateIn, t } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { complain, errorOrLoading } from "../shared/problems.js";
import { isCutOff, quietLine } from "./cut_off.js";
import { memberOf, portrait, who } from "./visit.js";

/** @import {Feat, GroupState, MemberState, Rivalry, Standing, Standings} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */
/** @typedef {Standing & {person: MemberState, place: number}} Line */

const SEASONS_IN_A_ROW = 3;
const FEAT_ICONS = { run: "flame", evening: "away", rating: "star" };

/** @param {Open} visit */
export const needStandings = (visit) =>
  need("standings", [visit.id, visit.group.edition, visit.season, isCutOff(visit.group)], async (wanted) => {
    const standings = await backend.standings(visit.id, {
      season: isCutOff(visit.group) ? null : visit.season,
    });
    if (wanted()) update(visit.kept, { standings });
  });

/** @param {GroupState} group @param {number | "all"} season */
function seasonName({ season_month }, season) {
  if (season === "all") return t("group.all_time");
  return season_month === 1 ? `${season}` : `${season}–${String(season + 1).slice(-2)}`;
}

/**
 * Adds each member and their place to the standings. Members share a place if they have equal wins from
 * equally many matches, or no wins at all.
 * @param {GroupState} group @param {Standing[]} all @returns {Line[]}
 */
const linesOf = (group, all) =>
  all.flatMap((line) => {
    const person = memberOf(group, line.member);
    const first = all.findIndex(
      ({ wins, played }) => wins === line.wins && (played === line.played || !wins),
    );
    return person ? [{ ...line, person, place: first + 1 }] : [];
  });

/** Whether two members have equal wins and yet different places. @param {Line[]} lines */
const hasBrokenTie = (lines) =>
  lines.some((one) => lines.some((other) => one.wins === other.wins && one.place !== other.place));

/** @param {Open} visit */
export function standingsTab(visit) {
  const { group } = visit;
  /** @type {Standings | undefined} */
  const shown = visit.kept.standings;
  const error = store.answers.standings?.error;
  if (error || !shown) return h("p.paper", { role: "status" }, errorOrLoading(error));
  const lines = linesOf(group, shown.standings);
  /** @type {(number | "all")[]} */
  const seasons = [...shown.seasons, "all"];
  const picker = (seasons.length > SEASONS_IN_A_ROW ? dropdown : choice)(
    t("group.season"),
    seasons,
    visit.season ?? shown.season ?? "all",
    (season) => seasonName(group, season),
    (season) => update(visit, { season }),
  );
  const waiting = group.pads.filter(({ id, winners }) => winners.length > 0 && group.unsaved?.includes(id));
  return [
    waiting.length > 0 && quietLine("wait", t("group.standings.waiting", { count: waiting.length })),
    podium(lines.filter(({ wins }) => wins > 0).slice(0, 3)),
    h(
      "section.paper.league",
      { key: "league" },
      isCutOff(group)
        ? h("h2", {}, `${t("group.season")} ${seasonName(group, shown.season ?? "all")}`)
        : picker,
      lines.length > 0
        ? [
            table(visit, lines),
            hasBrokenTie(lines) && h("p.small-print", {}, t("group.standings.ties")),
            h("p.small-print", {}, t("group.rating.text")),
          ]
        : h("p", {}, t("group.no_standings")),
    ),
    shown.feats.length > 0 &&
      h(
        "section.paper",
        { key: "feats" },
        h("h2", {}, t("group.feats")),
        h(
          "ul.roster.feats",
          {},
          shown.feats.map((feat) => featRow(group, feat)),
        ),
      ),
  ];
}

/**
 * Draws the top three. Screen readers skip the podium, because the league table says the same.
 * @param {Line[]} best
 */
const podium = (best) =>
  best.length > 0 &&
  h(
    "ol.podium",
    { "aria-hidden": true },
    best.map(({ person, place, wins }) =>
      h(
        "li",
        { key: person.id, "data-step": place },
        place === 1 && icon("crown"),
        avatar(person.avatar),
        h("bdi", {}, person.name),
        h("span.step", {}, h("b", {}, place), t("group.wins", { count: wins })),
      ),
    ),
  );

/** @param {Open} visit @param {Line[]} lines */
function table(visit, lines) {
  const headings = ["wins", "played", "rating"].map((key) =>
    h("th", { scope: "col" }, t(`group.column.${key}`)),
  );
  const row = (/** @type {Line} */ { person, place, wins, played, rating, settled }) =>
    h(
      "tr",
      { key: person.id, ".me": person.id === visit.group.me },
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { type: "button", onclick: () => openRivals(visit, person) },
          h("span.rank", {}, place),
          avatar(person.avatar),
          h("bdi", {}, person.name),
        ),
      ),
      h("td.wins", {}, wins),
      h("td", {}, played),
      h("td", {}, rating === null ? "–" : `${rating}${settled ? "" : "?"}`),
    );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("group.column.who")), headings)),
    h("tbody", {}, lines.map(row)),
  );
}

/** @param {GroupState} group @param {Feat} feat */
function featRow(group, { kind, member, figure, played_ms }) {
  const day = dateIn(new Date(played_ms), "day_year");
  return h(
    "li",
    { key: kind },
    h("span.medal", {}, icon(FEAT_ICONS[kind])),
    h(
      "span.who",
      {},
      t(`group.feat.${kind}`),
      h("small", {}, h("bdi", {}, memberOf(group, member)?.name), ` · ${day}`),
    ),
    h("b", {}, figure),
  );
}

/** @param {Open} visit @param {MemberState} person */
function openRivals({ id, season, group }, person) {
  const asked = { rivalries: /** @type {Rivalry[] | null} */ (null) };
  if (!isCutOff(group))
    backend
      .standings(id, { season, member: person.id })
      .then(({ rivalries }) => update(asked, { rivalries }), complain);
  const row = (/** @type {Rivalry} */ { rival, ahead, behind }) => {
    const other = memberOf(group, rival);
    return (
      other &&
      h(
        "li",
        { key: rival, style: `--share: ${ahead / (ahead + behind)}` },
        portrait(other),
        who(other, h("span.tug")),
        h("b", {}, `${ahead} – ${behind}`),
      )
    );
  };
  openDialog("group.head_to_head", () => [
    h("div.sitter", {}, portrait(person), who(person, t("group.head_to_head.text", person))),
    isCutOff(group) && h("p", {}, t("app.needs_connection")),
    asked.rivalries?.length === 0 && h("p", {}, t("group.head_to_head.none")),
    h("ul.roster.rivalries", {}, asked.rivalries?.map(row)),
  ]);
}

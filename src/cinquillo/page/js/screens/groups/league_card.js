// A league at a glance: who has played today, and who leads the month. It leads to the league.

import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { today } from "../shared/days.js";
import { explain } from "../shared/problems.js";
import { cutOffLine } from "./cut_off.js";
import { leagueOf } from "./league_feed.js";

/** @import {Contender, LeagueState} from "../../protocol.js" */

/** As many as a small phone has room for. */
const FACES = 6;

/**
 * The card is as tall before the league has come as after, so that nothing under it moves.
 * @param {string} id @param {string} title
 */
export function leagueCard(id, title) {
  const { league, problem } = leagueOf(id) ?? {};
  const isToday = league?.day === today();
  return h(
    "a.paper.league-card",
    { key: `league ${id}`, href: `#/g/${id}/league` },
    h("h2", {}, icon("crown"), h("bdi", {}, title), h("small", {}, t("group.open"), icon("forward"))),
    h("p.league-caption", {}, t("league.today")),
    isToday
      ? h("ul.league-faces", {}, faces(league))
      : h("div.league-faces", {}, league ? cutOffLine(league) : problem && explain(problem)),
    h("p.league-leader", {}, league && isToday && leader(league)),
  );
}

/** @param {LeagueState} league */
function faces({ scores, waiting }) {
  /** @type {(Contender & {points?: number, left?: number})[]} */
  const all = [...scores, ...waiting];
  const shown = all.length > FACES ? all.slice(0, FACES - 1) : all;
  return [
    shown.map(({ member, name, avatar: face, points, left }) =>
      h(
        "li",
        { key: member, ".waiting": points === undefined, ".won": left === 0 },
        avatar(face),
        h("b", { "aria-hidden": true }, points ?? icon("wait")),
        h("bdi", {}, name),
        h(
          "span.unseen",
          {},
          points === undefined ? t("league.not_yet") : t("league.points", { count: points }),
        ),
      ),
    ),
    all.length > FACES && h("li.others", {}, `+${all.length - shown.length}`),
  ];
}

/** @param {LeagueState} league */
function leader({ standings }) {
  const best = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  return best.length > 0 ? t("league.leader", { names: listOf(best) }) : t("league.nobody");
}

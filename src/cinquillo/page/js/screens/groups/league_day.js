// One day's table in a group's league, and the text that shares it.

import { backend } from "../../backend/index.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { dateOf, dayName, dayOf, streakOn, today } from "../shared/days.js";
import { openDaily } from "../shared/opening.js";
import { complain } from "../shared/problems.js";
import { openSharedText, outcome, squares } from "../shared/tries.js";
import { isCutOff } from "./cut_off.js";
import { openParting } from "./league_parting.js";
import { scoreParts } from "./league_rows.js";

/** @import {LeaguePage} from "../../backend/interface.js" */
/** @import {Contender, DayScore} from "../../protocol.js" */

/** With more members still to play than this, they are named in a sentence and get no rows. */
const WAITING_ROWS = 8;
const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {string} id @param {LeaguePage} league @param {(day: string) => unknown} turnTo */
export function dayTable(id, league, turnTo) {
  const { day, scores, waiting, me, first_day } = league;
  const isToday = day === today();
  const turn = (/** @type {number} */ by) => () => {
    const date = dateOf(day);
    date.setDate(date.getDate() + by);
    turnTo(dayOf(date));
  };
  const hasPlayed = league.uncounted || streakOn(day) > 0 || scores.some(({ member }) => member === me);
  const missing = h("small", {}, t(isToday ? "league.not_yet" : "league.none"));
  return h(
    "section.paper.league-day",
    { key: "day" },
    h(
      "div.league-head",
      {},
      iconButton("back", t("league.earlier"), turn(-1), { disabled: day <= first_day || isCutOff(league) }),
      h("h2", { "aria-live": "polite" }, isToday ? t("daily.today", { day: dayName(day) }) : dayName(day)),
      iconButton("forward", t("league.later"), turn(1), { disabled: day >= today() || isCutOff(league) }),
    ),
    league.unasked &&
      !isCutOff(league) && [
        h("p", {}, t("group.brought.league")),
        button(t("group.brought.stay"), () => stay(id), hasPlayed ? "wide.primary" : "wide.plain"),
      ],
    isToday && !hasPlayed && button(t("league.play"), () => openDaily(), "wide.primary"),
    h(
      "ol.league-rows",
      {},
      scores.map((score) => scoreRow(id, league, score)),
      waiting.length <= WAITING_ROWS &&
        waiting.map((each) =>
          h(
            "li.waiting",
            { key: each.member, ".me": each.member === me },
            h("div", {}, scoreParts(each, missing)),
          ),
        ),
    ),
    waiting.length > WAITING_ROWS && isToday && h("p.small-print", {}, stillToPlay(waiting)),
    h("p.small-print", {}, note(league, hasPlayed)),
    scores.length > 0 &&
      h(
        "div.next",
        {},
        isToday && hasPlayed && h("a.plain.button", { href: "#/daily" }, t("daily.see_result")),
        button(
          [icon("share"), t("invite.share")],
          () => openSharedText(() => sharedText(league, hasPlayed)),
          hasPlayed ? "primary" : "plain",
        ),
      ),
  );
}

/** @param {string} id */
const stay = (id) => backend.groupCommand(id, { type: "stay" }).catch(complain);

/** @param {string} id @param {LeaguePage} league @param {DayScore} score */
function scoreRow(id, league, score) {
  const { member, parted, left } = score;
  const isMe = member === league.me;
  const compares = league.can_compare && !isMe;
  // Someone who gave up may have laid no different card, and yet not have played alike.
  const isAlike = league.scores.some((each) => each.member === league.me && each.left === left);
  const difference = parted ? t("league.parted", { number: parted }) : isAlike && t("league.same");
  const parts = scoreParts(score, [
    h("small", { ".won": left === 0 }, left === 0 && icon("crown"), outcome(score)),
    compares && h("small.parted", {}, difference),
  ]);
  return h(
    "li",
    { key: member, ".me": isMe },
    compares
      ? h("button", { type: "button", onclick: () => openParting(id, league, score) }, parts)
      : h("div", {}, parts),
  );
}

/** @param {LeaguePage} league @param {boolean} hasPlayed */
function note({ scores, me, uncounted, unasked, can_compare, closed, last_call }, hasPlayed) {
  const others = scores.filter(({ member }) => member !== me);
  if (unasked) return null;
  if (uncounted) return t("league.uncounted");
  if (hasPlayed && !closed && others.length === scores.length)
    return t("league.pending", { day: dayName(last_call) });
  return others.length > 0 && t(can_compare ? "league.tap" : "league.locked");
}

/** @param {Contender[]} waiting */
const stillToPlay = (waiting) => t("league.waiting", { names: listOf(waiting.map(({ name }) => name)) });

/**
 * The text says only how many cards each member laid, which gives no card or choice away.
 * @param {LeaguePage} league @param {boolean} hasPlayed
 */
function sharedText(league, hasPlayed) {
  const { name, day, scores, me } = league;
  const waiting = league.waiting.filter(({ member }) => !(hasPlayed && member === me));
  return [
    `Cinquillo · ${name}`,
    t("daily.of", { day: dayName(day) }),
    ...scores.flatMap(({ place, name, points, played, left }) => [
      `${MEDALS[place - 1] ?? `${place}.`} ${name}: ${t("league.points", { count: points })}`,
      squares(played, left),
    ]),
    ...(waiting.length > 0 && day === today() ? [stillToPlay(waiting)] : []),
  ].join("\n");
}

// Following a group's league for as long as a screen shows it.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { untilLeaving } from "../../ui/page.js";
import { today } from "../shared/days.js";

/** @import {LeaguePage} from "../../backend/interface.js" */
/**
 * @typedef {object} Followed
 * @property {string} day the day that was asked for. Until it comes, `league` is still the one before
 * @property {LeaguePage | null} league
 * @property {Problem | null} problem
 * @property {() => void} stop
 */

/** By the groups' ids. @type {Map<string, Followed>} */
const followed = new Map();

/** @param {string} id */
export const leagueOf = (id) => followed.get(id);

/** Call it in a screen's `prepare`. @param {string} id */
export function needLeague(id, day = today()) {
  const before = followed.get(id);
  if (before?.day === day) return;
  before?.stop();
  /** @type {Followed} */
  const now = { day, league: before?.league ?? null, problem: null, stop: () => {} };
  followed.set(id, now);
  now.stop = backend.follow("league", id, { day }, (news) => {
    if ("state" in news) return update(now, { league: news.state, problem: null });
    const last = news.fatal ? null : now.league;
    const problem = new Problem(news.problem.code, news.problem.params);
    update(now, { league: last && { as_of_ms: Date.now(), ...last }, problem });
  });
  if (!before)
    untilLeaving().addEventListener("abort", () => [followed.get(id)?.stop(), followed.delete(id)]);
}

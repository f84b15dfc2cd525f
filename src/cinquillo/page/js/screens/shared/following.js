// Keeping a screen up to date with a group, a pad or a tournament for as long as it is shown.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";

/** @import {Calls, Followed} from "../../protocol.js" */

/**
 * @template {Followed} Name
 * @param {Name} name
 * @param {string} id
 * @param {AbortSignal} leaving
 * @param {(state: Awaited<ReturnType<Required<Calls>[Name]>>, moved?: boolean) => unknown} take
 * @param {(problem: Problem, fatal: boolean) => unknown} fail called on each problem; unless the problem is fatal, the feed keeps trying to reconnect
 */
export function follow(name, id, leaving, take, fail) {
  if (leaving.aborted) return;
  const stop = backend.follow(name, id, {}, (news) =>
    "state" in news
      ? take(news.state, news.moved)
      : fail(new Problem(news.problem.code, news.problem.params), news.fatal),
  );
  leaving.addEventListener("abort", stop);
}

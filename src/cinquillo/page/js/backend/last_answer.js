// The server's last answer to a question, kept so that a screen can be drawn without waiting for the network.

import { keep, recalled } from "./device/copies.js";
import { announceNews, status } from "./device/status.js";
import { briefly } from "./device/time_limit.js";

/** A screen that is redrawn because an answer has just come does not ask for it again. */
const FRESH_MS = 1000;

/** @template Answer @param {string} name @param {() => Promise<Answer>} ask */
export function lastAnswer(name, ask) {
  /** @type {Answer | null} */
  let last = recalled(`server's ${name}`);
  /** @type {Promise<Answer> | null} */
  let asking = null;
  let [answeredAt, outdated] = [Number.NEGATIVE_INFINITY, false];

  function refresh() {
    outdated = false;
    const asked = ask()
      .then((answer) => {
        if (asking !== asked) return answer;
        const changed = JSON.stringify(answer) !== JSON.stringify(last);
        [last, answeredAt] = [answer, performance.now()];
        keep(`server's ${name}`, answer);
        if (changed) announceNews();
        return answer;
      })
      .finally(() => {
        if (asking === asked) asking = null;
      });
    asking = asked;
    return asked;
  }

  return {
    refresh,
    /** Notes that this page has changed the answer, so that the next `get` waits a moment for the new one. */
    outdate() {
      outdated = true;
    },
    /** Gives the last answer, and asks for a newer one. If that differs, the page is told to ask again. */
    async get() {
      if (outdated && status.connected) await briefly(refresh());
      else if (!asking && performance.now() - answeredAt > FRESH_MS) refresh().catch(() => {});
      return last;
    },
  };
}

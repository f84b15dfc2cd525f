// Questions for the coach, who may still be waking up.

import { asProblem, request } from "../api.js";
import { find } from "../dom.js";
import { toast } from "../page.js";
import { language, t } from "../words.js";

const PASSING = ["warming_up", "too_fast"];
const RETRY_MS = 700;
const TRIES_UNEXPLAINED = 4;
const TRIES = 90; // its first start compiles the kernel

/** @param {string} method @param {string} path @param {unknown} [body] @param {() => boolean} [wanted] */
export async function askCoach(method, path, body, wanted = () => true) {
  /** @type {Element | null} */
  let excuse = null;
  for (let tries = 1; ; tries++) {
    try {
      const answer = await request(method, path, body, { ms: 30000 });
      excuse?.remove();
      return answer;
    } catch (error) {
      const { code } = asProblem(error);
      if (!PASSING.includes(code) || tries === TRIES) throw error;
      if (code === "warming_up" && tries === TRIES_UNEXPLAINED) {
        toast(t("hint.waking"));
        excuse = find(".toast");
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!wanted()) throw error;
    }
  }
}

/** @param {number} chance */
export const percent = (chance) => chance.toLocaleString(language(), { style: "percent" });

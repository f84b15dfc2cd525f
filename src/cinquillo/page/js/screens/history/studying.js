// Has the coach analyse the latest matches one at a time, and updates the skill score on screen after each.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { askCoach } from "../shared/coach.js";

/** @import {MySkill} from "../../protocol.js" */

/** @param {{skill: MySkill | null}} state @param {() => boolean} wanted */
export async function study(state, wanted) {
  const tried = new Set();
  while (wanted()) {
    const skill = await askCoach(backend.skill, wanted);
    const unstudied = skill.unstudied.filter((id) => !tried.has(id));
    if (!wanted()) return;
    update(state, { skill: { ...skill, unstudied } });
    const [next] = unstudied;
    if (!next) return;
    tried.add(next);
    await askCoach(() => backend.accuracy(next), wanted).catch((error) => {
      // A match that another tab has deleted, or that cannot be read, must not hold up the rest.
      if (!["not_found", "match_damaged"].includes(asProblem(error).code)) throw error;
    });
  }
}

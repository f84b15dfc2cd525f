// Asks what a finished match has earned. The rest of the journey's code is fetched only if there is something.

import { backend } from "../../backend/index.js";
import { withStyles } from "../shared/late.js";
import { loadProfile } from "../shared/profile.js";

/**
 * Gives a function that draws the table's rewards, or null if it has none.
 * @param {string} table @param {() => boolean} wanted
 */
export async function rewardsAt(table, wanted) {
  while (wanted()) {
    const rewards = await backend.rewards(table);
    if (rewards.pending) continue;
    if (!rewards.stop && rewards.achievements.length === 0) break;
    const loading = withStyles(import("./index.js"), "journey", "prizes");
    // The profile lists the felts and backs that Settings offers.
    const [code] = await Promise.all([loading, rewards.stop && loadProfile()]);
    return () => code.rewardsNote(rewards);
  }
  return null;
}

// All that a table loads of the journey and the achievements, until a match earns something.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { need } from "../shared/answers.js";
import { dressed } from "../shared/late.js";
import { loadProfile } from "../shared/profile.js";

/** @import {State} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

export const loadJourney = () => dressed(import("./index.js"), "journey", "prizes");

/** @param {State} state */
export function needRewards({ id, match, traits, you }) {
  const ended = traits.whole_match && match?.winners.length && you.seats.length === 1 && match.id;
  need("rewards", ended, async (wanted) => {
    while (ended && wanted()) {
      const rewards = await backend.rewards(id);
      if (rewards.pending) continue;
      if (!rewards.stop && rewards.achievements.length === 0) break;
      // The profile lists the felts and backs that Settings offers.
      const [code] = await Promise.all([loadJourney(), rewards.stop && loadProfile()]);
      return () => code.rewardsNote(rewards);
    }
    return null;
  });
}

/** Draws what the finished match has earned, once that is known. @returns {Child} */
export const rewards = () => store.answers.rewards?.value?.();

// Sitting at a group's table with one tap, from the group's page or from the home screen's news.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { goToTable } from "../shared/opening.js";

/**
 * Errors that mean the table changed before we could sit. The table is opened anyway, since its screen shows
 * what can still be done.
 */
const OVERTAKEN = ["already_seated", "name_taken", "match_in_play", "table_full", "removed"];

/** @param {string} id @param {import("../../protocol.js").NameAndFace} member */
export const sitAt = (id, { name, avatar }) =>
  goToTable(async () => {
    await backend.command(id, { type: "sit", name, avatar }).catch((error) => {
      if (!OVERTAKEN.includes(asProblem(error).code)) throw error;
    });
    return { id };
  });

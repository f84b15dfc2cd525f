// A tournament's screens, which are fetched together.

import { newTournamentScreen } from "./new.js";
import { tournamentScreen } from "./screen.js";

/** @param {string} id or "new" @param {string} [more] the group, or "tv" */
export const screenAt = (id, more = "") =>
  id === "new" ? newTournamentScreen(more) : tournamentScreen(id, more === "tv");

// Chooses a tournament's screen for an address. All of these screens are loaded together, on demand.

import { newTournamentScreen } from "./new.js";
import { tournamentScreen } from "./screen.js";

/** @param {string} id the tournament's id, or "new" @param {string} [more] the group's id after "new", or "tv" for the big screen */
export const screenAt = (id, more = "") =>
  id === "new" ? newTournamentScreen(more) : tournamentScreen(id, more === "tv");

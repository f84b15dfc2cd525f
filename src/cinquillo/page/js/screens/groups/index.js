// Chooses the group screen for an address.

import { doorScreen } from "./door.js";
import { leagueScreen } from "./league.js";
import { groupScreen } from "./screen.js";
import { startScreen } from "./start.js";

const LONGEST_TAB = 10;

/** @param {string} id @param {string} [part] the name of a tab, or the secret key of an invitation or personal link @param {string} [dayPass] */
export function screenAt(id, part = "", dayPass = "") {
  if (!id) return startScreen();
  if (part === "league") return leagueScreen(id);
  // Anything longer than a tab's name is treated as a key, so that a truncated link still reaches the door
  // screen, which says that it does not work.
  return part.length > LONGEST_TAB ? doorScreen(id, part, dayPass) : groupScreen(id, part);
}

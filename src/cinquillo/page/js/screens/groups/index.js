// Which of a group's screens an address shows.

import { doorScreen } from "./door.js";
import { groupScreen } from "./screen.js";
import { startScreen } from "./start.js";

const LONGEST_TAB = 10;

/** @param {string} id @param {string} [part] the name of a tab, or the secret key of an invitation or personal link */
export function screenAt(id, part = "") {
  if (!id) return startScreen();
  // Even a key that was cut short leads to the door, which says that it does not work.
  return part.length > LONGEST_TAB ? doorScreen(id, part) : groupScreen(id, part);
}

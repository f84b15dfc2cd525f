// Which of a group's screens an address shows.

import { doorScreen } from "./door.js";
import { groupScreen } from "./screen.js";
import { startScreen } from "./start.js";

const KEY_LENGTH = 32;

/** @param {string} id @param {string} [part] a tab, or the key of a link */
export function screenAt(id, part = "") {
  if (!id) return startScreen();
  // Even a key that was cut short leads to the door, which says that it does not work.
  return part.length > KEY_LENGTH / 3 ? doorScreen(id, part) : groupScreen(id, part);
}

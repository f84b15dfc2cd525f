// Chooses the score pad's screen for an address. This module is loaded on demand.

import { padScreen } from "./screen.js";
import { startScreen } from "./start.js";

/** @param {string} id @param {string} [group] */
export const screenAt = (id, group) =>
  id && id !== "new" ? padScreen(id.match(/^[\da-f-]{16,32}/)?.[0] ?? "") : startScreen(group || null);

// A tab that has been a table's big screen stays so, by whatever way it comes back: its browser may hold a seat.

import { replacePlace } from "../../ui/back.js";

/** @param {string} id */
export const beBigScreen = (id) => replacePlace(`#/t/${id}/tv`);

/** @param {string} id @param {boolean} [on] to change it */
export function bigScreen(id, on) {
  const key = `big screen ${id}`;
  try {
    if (on !== undefined) sessionStorage.setItem(key, String(on));
    return sessionStorage.getItem(key) === "true";
  } catch {
    return on ?? false; // storage is forbidden along with cookies, so this browser has no seat
  }
}

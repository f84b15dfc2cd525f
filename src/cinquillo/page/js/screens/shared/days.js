// Days by this device's own calendar, written as 2027-01-31.

import { store } from "../../store.js";
import { dateIn } from "../../ui/words.js";

/** @param {Date} date */
export const dayOf = (date) =>
  new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);

/**
 * The date of a day, at noon, because a daylight saving change can skip midnight.
 * @param {string} day
 */
export const dateOf = (day) => new Date(`${day}T12:00`);

export const today = () => dayOf(new Date());

/** @param {string} day @param {import("../../ui/words.js").DateForm} [form] */
export const dayName = (day, form = "day") => dateIn(dateOf(day), form);

/** The streak as it stood on a recent day, or 0 if that day's deal was not played. @param {string} day */
// A profile saved by release 1.1 has no `recent`.
export const streakOn = (day, { recent } = store.me.streak) => recent?.[day] ?? 0;

/** The current streak. A streak stays alive until a whole day passes without its deal being played. */
export function streakNow(streak = store.me.streak) {
  const yesterday = new Date();
  yesterday.setDate(yesterday.getDate() - 1);
  return streakOn(today(), streak) || streakOn(dayOf(yesterday), streak);
}

/**
 * Calls `changed` when the date changes. This polls, because a timer set for midnight would be late after the
 * device has slept or its clock has been changed.
 * @param {() => unknown} changed
 */
export function watchDay(changed) {
  let day = today();
  setInterval(() => {
    if (day === today()) return;
    day = today();
    changed();
  }, 1000);
}

// The matches that can be continued.

import { backend } from "../backend/index.js";
import { store } from "../store.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { banner } from "../ui/messages.js";
import { avatar } from "../ui/pictures.js";
import { listOf, signed, t } from "../ui/words.js";
import { complain } from "./shared/problems.js";
import { loadProfile } from "./shared/profile.js";

/** @import {Entered, Unfinished} from "../protocol.js" */

/** @returns {(Unfinished | Entered)[]} */
const resumable = () => [
  ...(store.me.tournaments ?? []),
  ...store.me.tables.filter(({ practice, left, over }) => !practice && !left && !over),
];

/**
 * The most recently played match or tournament, which the Continue button opens. Practice rounds and
 * matches that have ended are never chosen.
 */
export const latestMatch = () => resumable().sort((a, b) => b.touched_ms - a.touched_ms)[0];

/** @param {Entered} tournament */
export const tournamentName = ({ name }) => name || t("tournament");

/** How many matches and tournaments the list of unfinished ones has. */
export const unfinishedCount = () => store.me.tables.length + (store.me.tournaments?.length ?? 0);

/**
 * The title of an unfinished table: its players if it is shared, or else its kind. An ordinary match has no
 * label for its kind, so the game's name is used.
 * @param {Unfinished} table
 */
export function title({ shared, kind, game, names, round, totals, over }) {
  const what = shared ? listOf(names) : (store.texts[`kind.${kind}`] ?? t(`game.${game}`));
  if (over) return `${what} · ${t("unfinished.over")}`;
  return round && totals.length > 0 ? `${what} · ${t("round", { number: round })}` : what;
}

/** @param {Unfinished} table */
export function score({ totals, players, avatars, seat: mine }) {
  const each = totals.map((total, seat) =>
    h(
      "span",
      { ".me": seat === mine },
      avatar(avatars[seat] ?? ""),
      h("bdi.unseen", {}, seat === mine ? t("you") : players[seat]),
      signed(total),
    ),
  );
  return each.length > 0 && h("span.score", { ".many": each.length > 5 }, each);
}

/** @param {Unfinished | Entered} table */
export const continueLink = (table) =>
  h(
    "a.resume.huge.primary.button",
    { href: `#/${"game" in table ? "t" : "tournament"}/${table.id}` },
    h("span", {}, t("home.continue")),
    "game" in table ? [h("small", {}, title(table)), score(table)] : h("small", {}, tournamentName(table)),
  );

/** @param {Unfinished} table */
export const news = ({ warned, unseated }) =>
  warned !== null
    ? t("ask.joined.named", { name: warned })
    : unseated && t(`unseated.${unseated.reason}`, unseated);

/**
 * Draws the home screen's banner about something that happened to one of this device's seats while the table
 * was not open.
 */
export function seatNews() {
  const table = store.me.tables.find(news);
  if (!table || store.dialogs.length > 0 || store.retrying) return null;
  const close = () => backend.command(table.id, { type: "noted" }).then(loadProfile).catch(complain);
  return h(
    "div.banners",
    {},
    banner(table.id, news(table) ?? "", [
      // The warning that another browser has joined the seat has no Close button, because it must be answered
      // at the table.
      table.warned === null && button(t("action.close"), close),
      h("a.primary.button", { href: `#/t/${table.id}` }, t("unfinished.see")),
    ]),
  );
}

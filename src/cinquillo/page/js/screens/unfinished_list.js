// The list of every unfinished match and tournament, each to continue or remove.

import { backend } from "../backend/index.js";
import { store } from "../store.js";
import { button } from "../ui/buttons.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { once } from "../ui/taps.js";
import { t, when } from "../ui/words.js";
import { costOfLeaving } from "./shared/leaving.js";
import { dismissTable } from "./shared/profile.js";
import { news, score, title, tournamentName, unfinishedCount } from "./unfinished.js";

/** @import {Entered, Unfinished} from "../protocol.js" */

export function openUnfinished() {
  openDialog("unfinished", () =>
    unfinishedCount() > 0
      ? h("ul.unfinished", {}, store.me.tournaments?.map(tournamentRow), store.me.tables.map(row))
      : h("p", {}, t("unfinished.none")),
  );
}

/** @param {Entered} tournament */
const tournamentRow = (tournament) =>
  h(
    "li",
    { key: tournament.id },
    h(
      "a",
      { href: `#/tournament/${tournament.id}` },
      h("strong", {}, tournamentName(tournament)),
      h("small", {}, h("span.go-on", {}, t("home.continue")), " · ", when(tournament.touched_ms)),
    ),
  );

/** @param {Unfinished} table */
function row(table) {
  const lost = table.left && !table.kept;
  return h(
    "li",
    { key: table.id },
    h(
      "a",
      { href: `#/t/${table.id}` },
      h("strong", {}, title(table)),
      news(table) && h("small", {}, news(table)),
      h(
        "small",
        {},
        h("span.go-on", {}, t(lost ? "join.take_seat" : table.over ? "action.rematch" : "home.continue")),
        " · ",
        // A shared table's title has only its players, who may have several tables together.
        table.shared && `${t(`game.${table.game}`)} · `,
        when(table.touched_ms),
      ),
      score(table),
    ),
    button(
      t("unfinished.dismiss"),
      () => (lost ? dismissTable(table.id) : once("dismiss", () => askFirst(table))),
      "small.plain",
    ),
  );
}

/** @param {Unfinished} table */
async function askFirst(table) {
  const action = table.left ? "menu.forget" : table.shared ? "menu.leave" : "menu.abandon";
  const list = store.dialogs.at(-1);
  const cost = table.kind === "room" ? "room.leave.sure" : table.first_try && "daily.give_up";
  const usual = t(cost || (table.shared ? `${action}.sure` : "unfinished.sure"));
  const asAtTable = !(cost || table.left || table.own) && table.shared && (await costAt(table));
  if (store.dialogs.at(-1) === list) confirmFirst(action, asAtTable || usual, () => dismissTable(table.id));
}

/**
 * The words that the table's own menu would use. Null if the table cannot be read, since a damaged one must
 * still be removable.
 * @param {Unfinished} table
 */
async function costAt({ id }) {
  const state = await backend.table(id, { looking: false }).catch(() => null);
  if (!state) return null;
  const { you, seats } = state;
  return costOfLeaving(state, you.shared ? null : seats[you.seats[0] ?? -1]);
}

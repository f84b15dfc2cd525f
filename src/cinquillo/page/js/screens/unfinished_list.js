// The list of every unfinished match and tournament, each to continue or remove.

import { store } from "../store.js";
import { button } from "../ui/buttons.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { t, when } from "../ui/words.js";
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
  const action = table.left ? "menu.forget" : table.shared ? "menu.leave" : "menu.abandon";
  const cost = table.kind === "room" ? "room.leave.sure" : table.first_try && "daily.give_up";
  const question = t(cost || (table.shared ? `${action}.sure` : "unfinished.sure"));
  const lost = table.left && !table.kept;
  const dismiss = () => dismissTable(table.id);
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
        h("span.go-on", {}, t(lost ? "join.take_seat" : "home.continue")),
        " · ",
        when(table.touched_ms),
      ),
      score(table),
    ),
    button(
      t("unfinished.dismiss"),
      () => (lost ? dismiss() : confirmFirst(action, question, dismiss)),
      "small.plain",
    ),
  );
}

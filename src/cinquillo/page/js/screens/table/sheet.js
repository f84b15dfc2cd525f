// The score sheet: every round of the match.

import { nameAt } from "../../cards/names.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { signed, t } from "../../ui/words.js";
import { playerAt, teamOf } from "./facts.js";
import { sides } from "./standings.js";

/** @import {Result} from "../../protocol.js" */
/** @import {Playing} from "./state.js" */

/** @param {Playing} state @param {Result} result */
export const openSheet = (state, result) =>
  openDialog("result.sheet", () =>
    h("div.sheet-pad", { tabindex: 0, role: "group", "aria-label": t("result.round") }, sheet(state, result)),
  );

/** @param {Playing} state @param {Result} result */
function sheet(state, result) {
  const columns = sides(state).map(([seat = 0]) => seat);
  const heading = (/** @type {number} */ seat) =>
    state.rules.teams
      ? t(`team.${teamOf(state, seat)}`)
      : [avatar(playerAt(state, seat).avatar), h("bdi.name", {}, nameAt(state, seat))];
  /** @param {string | number} label @param {(number | null)[]} scores */
  const line = (label, scores) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      columns.map((seat) => h("td", {}, scores[seat] === null ? "–" : signed(scores[seat] ?? 0))),
    );
  const first = state.match.round_number - result.sheet.length + 1;
  return h(
    "table.sheet",
    { "aria-label": t("result.sheet"), ".many": columns.length > 5 },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, t("result.round")),
        columns.map((seat) => h("th", { scope: "col" }, heading(seat))),
      ),
    ),
    h(
      "tbody",
      {},
      result.sheet.map((scores, index) => line(first + index, scores)),
    ),
    h("tfoot", {}, line(t("result.total"), state.match.totals)),
  );
}

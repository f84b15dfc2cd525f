// The dialog that shows where your first try and another member's parted.

import { backend } from "../../backend/index.js";
import { cardFace, spread } from "../../cards/faces.js";
import { cardName } from "../../cards/names.js";
import { update } from "../../store.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { capital, t } from "../../ui/words.js";
import { errorOrLoading } from "../shared/problems.js";
import { outcome, tryLine } from "../shared/tries.js";

/** @import {Branch, DayScore, Fork, LeagueState, Parting} from "../../protocol.js" */

/** @param {string} id @param {LeagueState} league @param {DayScore} theirs */
export function openParting(id, { day, me, scores }, theirs) {
  /** @type {{parting?: Parting, error?: unknown}} */
  const asked = {};
  backend.compareTries(id, day, theirs.member).then(
    (parting) => update(asked, { parting }),
    (error) => update(asked, { error }),
  );
  const mine = /** @type {DayScore} */ (scores.find(({ member }) => member === me));
  openDialog("league.parting", () => {
    const { parting, error } = asked;
    if (!parting) return h("p", { role: "status" }, errorOrLoading(error));
    const { you, them, fork } = parting;
    return h(
      "div.league-parting",
      {},
      fork ? forkParts(fork, theirs.name) : h("p", {}, t("league.fork.none")),
      h("h3", {}, t("league.lines")),
      tryLine(t("you"), outcome(mine), you, fork?.yours.card),
      tryLine(theirs.name, outcome(theirs), them, fork?.theirs.card),
    );
  });
}

/** @param {Fork} fork @param {string} name */
const forkParts = ({ number, table, hand, yours, theirs }, name) => [
  h("p", {}, t("league.fork", { number })),
  h("div.league-fork", {}, branch(t("you"), yours), branch(name, theirs)),
  h("p.small-print", {}, t("league.fork.hindsight")),
  h("h3", {}, t("league.fork.table")),
  h(
    "div.league-felt",
    {},
    table.map((row) => spread("spanish", row)),
  ),
  h("h3", {}, t("league.fork.hand")),
  h("div.league-felt", {}, spread("spanish", hand, [yours.card, theirs.card])),
];

/** @param {string} name @param {Branch} branch */
const branch = (name, { card, could_win }) =>
  h(
    "div",
    { ".alive": could_win },
    h("strong", {}, h("bdi", {}, name)),
    cardFace("spanish", card),
    h("span", {}, capital(cardName("spanish", card))),
    h(
      "small",
      {},
      icon(could_win ? "check" : "close"),
      t(could_win ? "league.fork.alive" : "league.fork.lost"),
    ),
  );

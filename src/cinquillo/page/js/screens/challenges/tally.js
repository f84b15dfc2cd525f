// Draws the running tally with a rival, and how a duel came out.

import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { resultInWords } from "../shared/totals.js";

/** @import {Duel, RivalsTry, Tally} from "../../protocol.js" */

/** @param {Tally} tally */
export const rivalName = ({ name }) => name || t("challenge.someone");

/** @param {RivalsTry["you"]} you @param {Tally} tally */
export const verdict = (you, tally) => t(`duel.${you ?? "waiting"}`, { name: rivalName(tally) });

/** @param {string} face @param {string} name @param {number} wins @param {boolean} leads */
const side = (face, name, wins, leads) =>
  h("div.side", { ".leads": leads }, avatar(face), h("bdi", {}, name), h("strong", {}, String(wins)));

/** @param {Tally} tally */
export const scoreboard = (tally) =>
  h(
    "div.scoreboard",
    { role: "group", "aria-label": t("duel.wins") },
    side(store.me.settings.avatar, t("you"), tally.won, tally.won > tally.lost),
    side(tally.avatar, rivalName(tally), tally.lost, tally.lost > tally.won),
    h("small", {}, t("duel.wins"), tally.level > 0 && ` · ${t("duel.draws", { count: tally.level })}`),
  );

/** @param {Duel} duel */
export const myResult = ({ mine, rules }) =>
  mine && h("p", {}, t("duel.mine", { result: resultInWords(rules, mine) }));

/** @param {Duel} duel @param {RivalsTry} rival */
export const duelWith = (duel, { tally, result, you }) =>
  h(
    "section.paper.duel",
    { key: tally.id },
    h("h2", {}, you ? verdict(you, tally) : rivalName(tally)),
    h(
      "div",
      {},
      myResult(duel),
      h("p", {}, t("challenge.theirs", { result: resultInWords(duel.rules, result) })),
    ),
    scoreboard(tally),
  );

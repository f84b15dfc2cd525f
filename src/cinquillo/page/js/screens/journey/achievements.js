// The achievements, earned or not.

import { backend } from "../../backend/index.js";
import { fan } from "../../cards/faces.js";
import { update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { isShown, pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { complain } from "../shared/problems.js";

/** @import {Achievement} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {{achievements: Achievement[], pending: number, asking: boolean}} AchievementsState */

/** The cards on each medal. @type {Record<string, string>} */
const EMBLEMS = {
  first_win: "5o",
  never_passed: "5c 6c 7c",
  no_fives: "4e 6e",
  whisker: "1b",
  blockade: "back 5e back",
  rout: "back back back back",
  three_kings: "12c 12e 12o",
  four_fives: "5b 5e 5c 5o",
  comeback: "11o",
  sweep: "1c 1e 1o",
  beat_hard: "12b",
  beat_expert: "1o",
};

/** @returns {Screen<AchievementsState>} */
export const achievementsScreen = () => ({
  state: { achievements: [], pending: 0, asking: false },
  enter: refresh,
  refresh,
  draw,
});

/** A long history is gone over a few matches at a time. @param {AchievementsState} state */
async function refresh(state) {
  if (state.asking) return;
  state.asking = true;
  try {
    do update(state, await backend.achievements());
    while (state.pending > 0 && isShown(state));
  } catch (error) {
    complain(error);
  }
  update(state, { asking: false });
}

/** @param {AchievementsState} state */
function draw({ achievements, pending, asking }) {
  const [won, all] = [achievements.filter(({ times }) => times > 0).length, achievements.length];
  const busy = pending > 0 && asking;
  return h(
    "main.help.achievements",
    {},
    pageHead(t("achievements.title"), "#/challenges", t("home.challenges")),
    all > 0 && [
      h(
        "p",
        {},
        busy ? t("achievements.pending", { count: pending }) : t("achievements.progress", { won, all }),
      ),
      h(
        "ul.medals",
        {},
        achievements.map((each) => medal(each, pending === 0)),
      ),
      h("p.footnote", {}, t("achievements.note")),
    ],
  );
}

/** @param {Achievement} achievement @param {boolean} isFinal whether every past match has been gone over */
const medal = ({ id, times, first }, isFinal) =>
  h(
    "li.paper",
    { key: id, ".earned": times > 0 },
    h("span.medal", { "aria-hidden": true }, fan("spanish", (EMBLEMS[id] ?? "back").split(" "))),
    h(
      "div",
      {},
      h("h2", {}, t(`achievement.${id}`)),
      h("p", {}, t(`achievement.${id}.how`), id.startsWith("beat_") && ` ${t("achievements.no_cast")}`),
      first
        ? h("a", { href: `#/review/h/${first}` }, icon("check"), t("achievements.times", { count: times }))
        : isFinal && h("small", {}, t("achievements.not_yet")),
    ),
  );

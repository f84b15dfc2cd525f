// A stop's prize, and the note at a result that says what the match has earned.

import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { remember } from "../shared/profile.js";

/** @import {Rewards, StopState} from "../../protocol.js" */

/** @param {StopState} stop */
export const prizeSample = ({ prize, prize_kind }) =>
  h(
    "span.prize.looks",
    {},
    h(prize_kind === "felt" ? "span.swatch" : "span.card-back", { [`data-${prize_kind}`]: prize }),
  );

/** @param {StopState} stop */
export function prizeRow(stop) {
  const { prize, prize_kind, won_ms } = stop;
  const inUse = store.me.settings[prize_kind] === prize;
  // Use `aria-disabled`, because `disabled` would drop the keyboard's focus.
  const use = { type: "button", "aria-disabled": inUse, onclick: () => remember({ [prize_kind]: prize }) };
  return h(
    "div.prize-row",
    {},
    prizeSample(stop),
    h("span", {}, t(won_ms === null ? `journey.prize.${prize_kind}` : `journey.earned.${prize_kind}`)),
    won_ms !== null && h("button.plain.button", use, t(inUse ? "journey.in_use" : "journey.use")),
  );
}

/** @param {Rewards} rewards */
export function rewardsNote({ stop, achievements }) {
  const names = achievements.map((id) => t(`achievement.${id}`)).join(" · ");
  return h(
    "div.rewards",
    { role: "status" },
    stop && prizeRow(stop),
    achievements.length > 0 &&
      h(
        "a",
        { href: "#/achievements" },
        icon("star"),
        t(achievements.length > 1 ? "achievements.several" : "achievements.new", { names }),
      ),
  );
}

// Draws who finished where in one of a group's results.

import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { signed, t } from "../../ui/words.js";
import { memberOf } from "./visit.js";

/** @import {Finisher, GroupState} from "../../protocol.js" */

/** @param {GroupState} group @param {Finisher[]} seats @param {boolean} isVoid */
export function finishers(group, seats, isVoid) {
  const hasPoints = seats.some(({ total }) => total);
  /** @param {Finisher} seat */
  function finisher(seat) {
    const member = memberOf(group, seat.member);
    const won = seat.place === 1 && !seat.left && !isVoid;
    return h(
      "li",
      { ".first": won },
      member ? avatar(member.avatar) : icon(seat.computer ? "robot" : "people"),
      h("bdi", {}, (member ?? seat).name),
      hasPoints && h("b", {}, signed(seat.total)),
      seat.left && h("small", {}, t("group.left")),
      won && [icon("crown"), h("span.unseen", {}, t("history.won"))],
    );
  }
  return h("ol.finishers", { ".void": isVoid }, [...seats].sort((a, b) => a.place - b.place).map(finisher));
}

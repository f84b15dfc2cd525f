// A pad's menu: read the rules, change the dealer, edit the names, or delete the pad.

import { backend } from "../../backend/index.js";
import { replacePlace } from "../../ui/back.js";
import { menuItem } from "../../ui/buttons.js";
import { closeDialogs, confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { ruleList } from "../shared/answers.js";
import { complain } from "../shared/problems.js";
import { portrait } from "./board.js";
import { distinctName } from "./names.js";
import { openNames } from "./reseating.js";
import { changePad, keepDrafts } from "./writing.js";

/** @import {PadState} from "../../protocol.js" */
/** @import {Open} from "./writing.js" */

/** @param {PadState} pad */
export const wayBack = ({ back, group }) => back ?? (group ? `#/g/${group}` : "#/pad");

/** @param {Open} state */
export function openMenu(state) {
  /** @param {string} picture @param {string} label @param {(state: Open) => unknown} open */
  const item = (picture, label, open) => menuItem(picture, label, () => [expectNewScreen(), open(state)]);
  openDialog("menu", () =>
    h(
      "div.menu",
      {},
      item("rules", "menu.rules", openRules),
      state.pad.dealer !== null && item("cards", "pad.who_deals", openDealer),
      !state.pad.back && item("people", "pad.names", openNames),
      h("a.item.button", { href: "#/" }, icon("home"), t("menu.home")),
      state.pad.can_delete && item("close", "pad.delete", openDelete),
    ),
  );
}

const openRules = () => openDialog("menu.rules", () => ruleList());

/** @param {Open} state */
function openDealer(state) {
  /** @param {number} seat */
  function choose(seat) {
    expectNewScreen();
    closeDialogs();
    for (const draft of state.drafts) if (!draft.seen && !draft.sent) draft.dealer = seat;
    keepDrafts(state);
    changePad(state, { type: "choose_dealer", seat });
  }
  const person = (/** @type {PadState} */ pad, /** @type {number} */ seat) =>
    h(
      "button.plain.button",
      { type: "button", key: seat, "aria-pressed": pad.dealer === seat, onclick: () => choose(seat) },
      portrait(pad, seat),
      distinctName(pad, seat),
    );
  openDialog("pad.who_deals", () => {
    const { pad } = state;
    const seats = [...pad.seats.keys()].filter((seat) => !pad.eliminated.includes(seat));
    return h(
      "div.pad-people",
      { ".many": seats.length > 4 },
      seats.map((seat) => person(pad, seat)),
    );
  });
}

/** @param {Open} state */
function openDelete(state) {
  async function remove() {
    expectNewScreen();
    await backend.deletePad(state.id);
    keepDrafts(state, []);
    if (isShown(state)) replacePlace(wayBack(state.pad));
  }
  const question = t(state.pad.group ? "pad.delete.sure.group" : "pad.delete.sure");
  confirmFirst("pad.delete", question, () => remove().catch(complain));
}

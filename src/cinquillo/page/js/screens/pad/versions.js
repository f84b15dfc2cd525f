// When copies of a group scored one pad differently, shows each version and lets a player keep one.

import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { t, when } from "../../ui/words.js";
import { notice, outcome } from "./outcomes.js";
import { changePad } from "./writing.js";

/** @import {PadSummary} from "../../protocol.js" */
/** @import {Open} from "./writing.js" */

/** @param {Open} state */
export const versionsNotice = (state) =>
  Object.keys(state.pad.others).length > 0 &&
  notice("warning", t("pad.versions.notice"), () => openVersions(state));

/** @param {Open} state */
function openVersions(state) {
  // The choice is among the versions as they were shown. If the pad changes meanwhile, it is refused.
  const { as_written, others, revision } = state.pad;
  openDialog("pad.versions", (close) => {
    /** @param {string | null} version @param {PadSummary} summary */
    function card(version, summary) {
      async function keep() {
        await changePad(state, { type: "choose_version", version }, revision);
        expectNewScreen();
        close();
      }
      return outcome(t(version ? "pad.versions.another" : "pad.versions.shown"), summary, [
        h("p.pad-hint", {}, `${t("pad.rounds", { count: summary.rounds })} · ${when(summary.touched_ms)}`),
        button(t("pad.versions.keep"), () => once("version", keep)),
      ]);
    }
    return [
      h("p", {}, t("pad.versions.text")),
      card(null, as_written),
      Object.entries(others).map(([version, summary]) => card(version, summary)),
    ];
  });
}

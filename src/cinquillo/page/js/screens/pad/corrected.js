// Says that a keeper has corrected or voided a pad's result in its group, and lets a keeper undo that.

import { backend } from "../../backend/index.js";
import { button, doneButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { t, when } from "../../ui/words.js";
import { complain } from "../shared/problems.js";
import { notice, outcome } from "./outcomes.js";

/** @import {Correction, PadState} from "../../protocol.js" */
/** @import {Open} from "./writing.js" */

/** @param {PadState} pad @param {Correction} correction */
const byWhom = (pad, correction) =>
  t(correction.void ? "group.changes.voided" : "group.changes.corrected", {
    name: pad.corrected_by ?? t("group.changes.someone"),
  });

/** @param {Open} state */
export function correctionNotice({ pad }) {
  const { correction } = pad;
  // A correction with no seats only takes back a void, which leaves the result as the pad has it.
  if (!correction?.void && !correction?.seats) return null;
  return notice("pencil", byWhom(pad, correction), () => openCorrection(pad, correction));
}

/** @param {PadState} pad @param {Correction} correction */
function openCorrection(pad, correction) {
  const [names, avatars] = [pad.seats.map(({ name }) => name), pad.seats.map(({ avatar }) => avatar)];
  /** @param {() => void} close */
  async function undo(close) {
    const asked = { result: pad.result, correction: correction.id };
    await backend.groupCommand(pad.group ?? "", { type: "undo_correction", ...asked });
    expectNewScreen();
    close();
  }
  openDialog(
    "group.changes",
    () => [
      h(
        "div",
        {},
        h("strong", {}, byWhom(pad, correction)),
        correction.by && h("p.pad-hint", {}, when(correction.made_ms, "numeric")),
      ),
      h("p", {}, t(correction.void ? "pad.voided.text" : "pad.corrected.text")),
      !correction.void && outcome(t("pad.corrected.counts"), { ...pad, names, avatars }),
      outcome(t("pad.corrected.written"), { ...pad.as_written, winners: [] }),
    ],
    (close) =>
      pad.can_correct
        ? button([icon("undo"), t("group.changes.undo")], () =>
            once("undo", () => undo(close)).catch(complain),
          )
        : doneButton(close),
  );
}

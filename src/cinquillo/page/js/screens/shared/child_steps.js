// The dialog in which a grown-up chooses how much help a child gets. Nothing changes until they press Save.

import { cardFace } from "../../cards/faces.js";
import { store, update } from "../../store.js";
import { button, captioned } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { icon } from "../../ui/pictures.js";
import { voice } from "../../ui/speech.js";
import { t } from "../../ui/words.js";

/** @param {string | null} step */
const tile = (step) => [
  h(
    "span.sample",
    { "aria-hidden": true },
    step === "show" && [cardFace("numbers", "7o"), h("span.pointer", {}, icon("finger"))],
    step === "ask" && h("span.gap-card", {}, "?"),
    step === "alone" && h("span.gap-card", {}, icon("star")),
    !step && icon("close"),
  ),
  captioned(t(`child.step.${step ?? "none"}`), step && t(`child.step.${step}.line`)),
];

/** @param {string | null} step @param {(step: string | null) => unknown} save @param {string} [name] the child's name. Passing any name, even "", also offers the choice of no help */
export function chooseStep(step, save, name) {
  const draft = { step };
  const steps = [...store.me.menu.child_steps, ...(name === undefined ? [] : [null])];
  const legend = name ? t("child.steps.named", { name }) : t("child.steps");
  openDialog(
    "child.help",
    () => [
      choice(legend, steps, draft.step, tile, (step) => update(draft, { step }), "games.child-steps"),
      !voice() && h("p.lesson", {}, t("child.no_voice"), " ", t("child.get_voice")),
    ],
    (close) => [
      button(t("action.cancel"), close),
      button(t("action.save"), () => [close(), draft.step !== step && save(draft.step)], "primary"),
    ],
  );
}

/**
 * The settings row that shows the current step of help and opens the dialog.
 * @param {string | null} step @param {() => unknown} open
 */
export const stepRow = (step, open) =>
  button([captioned(t("child.help"), t(`child.step.${step ?? "none"}`)), icon("forward")], open, "ask-home");

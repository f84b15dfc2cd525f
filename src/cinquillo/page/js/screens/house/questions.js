// The "How do you play at home?" dialog, which asks one question at a time and then a name for the rules.
// Nothing changes until the last step saves them.

import { afterDraw, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { find, h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { complain } from "../shared/problems.js";
import { ruleEditor } from "../shared/rule_controls.js";
import { answerTile } from "./answers.js";
import { rulesNameField, saveAs, savedAs } from "./naming.js";
import { openSheet, summary } from "./sheet.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {Explained, HomeQuestion} from "../../protocol.js" */

/** @param {Game} from @param {(chosen: Game) => unknown} use */
export async function askHowYouPlay({ game, house }, use) {
  const state = { rules: { game, house }, step: 0, name: "" };
  const editor = ruleEditor(
    () => state.rules,
    (rules) => update(state, { rules }),
  );
  editor.change((rules) => rules);
  await editor.settled();
  const first = editor.shown();
  if (!first) return;
  state.name = savedAs(state.rules) ?? t("sheet.our_house");
  const shown = () => editor.shown() ?? first;
  // The questions are read afresh each time, because a choice in the full list of rules can remove or restore
  // one.
  const questions = () => shown().questions;

  /** @param {number} step */
  function go(step) {
    // Without this, a double tap would skip a question.
    expectNewScreen();
    update(state, { step });
    afterDraw(() => {
      find(".asking h3")?.focus({ preventScroll: true });
      find(".asking")?.parentElement?.scrollTo(0, 0);
    });
  }

  /** @param {Explained} explained @param {HomeQuestion} question */
  function asking(explained, { name, answers, details }) {
    const names = answers.map((answer) => answer.name);
    const named = (/** @type {string} */ each) => answers[names.indexOf(each)];
    const tile = (/** @type {string} */ each) => {
      const answer = named(each);
      return answer && answerTile(explained, name, answer);
    };
    const chosen = answers.find((answer) => answer.chosen)?.name ?? "";
    return [
      choice(
        t(`ask.${name}`),
        names,
        chosen,
        tile,
        (each) => editor.set(named(each)?.house ?? {}),
        "answers",
      ),
      editor.controls(({ rule }) => details.includes(rule), { optional: false }),
    ];
  }

  /** @param {() => void} close */
  const finish = (close) =>
    once("name rules", async () => {
      expectNewScreen();
      if (!(await editor.settledInDialog())) return;
      const saved = await saveAs(state.name, state.rules);
      if (!saved) return;
      use(saved);
      close();
      await openSheet(saved, true);
    }).catch(complain);

  /** @param {() => void} close */
  function body(close) {
    const [steps, explained] = [questions(), shown()];
    const question = steps[state.step];
    const progress = t("ask.step", {
      number: Math.min(state.step, steps.length) + 1,
      count: steps.length + 1,
    });
    return h(
      "div.asking",
      { key: state.step },
      h(
        "div.progress",
        { role: "img", "aria-label": progress },
        [...steps, "name"].map((_, index) => h("span", { ".reached": index <= state.step })),
      ),
      h("h3", { tabindex: -1 }, t(`ask.${question?.name ?? "name"}`)),
      question
        ? asking(explained, question)
        : [rulesNameField(state, state.rules, () => finish(close)), summary(explained)],
      h(
        "details",
        {},
        h("summary", {}, t("ask.all")),
        editor.controls(({ rule }) => !question?.details.includes(rule)),
      ),
    );
  }

  openDialog("ask", body, (close) => {
    const last = state.step >= questions().length;
    return [
      button(t(state.step ? "ask.back" : "action.cancel"), () => (state.step ? go(state.step - 1) : close())),
      button(
        t(last ? "action.save" : "ask.next"),
        () => (last ? finish(close) : go(state.step + 1)),
        "primary",
      ),
    ];
  });
}

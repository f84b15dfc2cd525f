// A named set of rules on one sheet, to read, send or print.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { button, doneButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { language, t } from "../../ui/words.js";
import { ruleList } from "../shared/answers.js";
import { linkTo, openLinkDialog, qrCode, qrCodeOf } from "../shared/links.js";
import { ruleLabel } from "../shared/rule_controls.js";
import { answerTile } from "./answers.js";

/** @import {Explained, SavedRules} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

/**
 * Draws a tile for each chosen answer, captioned with the values of its related rules.
 * @param {Explained} explained
 */
export function summary(explained) {
  const { rules, controls, values, questions } = explained;
  const tiles = questions.map(({ name, answers, details }) => {
    const chosen = answers.find((answer) => answer.chosen);
    const labels = controls
      .filter(
        ({ rule, main }) =>
          details.includes(rule) && !["players", "opening"].includes(rule) && (main || rule in rules.house),
      )
      .map((control) => ruleLabel(rules, control, values[control.rule] ?? ""));
    return chosen && h("li", {}, answerTile(explained, name, chosen, labels.join(" · ")));
  });
  return h("ul.chosen-answers", {}, tiles);
}

/** @param {string} name @param {Explained} explained @param {Child} [foot] */
export function ruleSheet(name, explained, foot) {
  const { rules, values } = explained;
  return h(
    "article.rule-sheet",
    {},
    h(
      "header",
      {},
      h("p.sheet-brand", {}, t("sheet")),
      h("h2", { dir: "auto" }, name || t("sheet")),
      h("p", {}, `${t(`game.${rules.game}`)} · ${t("players", { count: values.players })}`),
    ),
    summary(explained),
    ruleList(explained),
    foot,
  );
}

/** @param {SavedRules} saved @param {boolean} [justSaved] */
export async function openSheet({ name = "", game, house }, justSaved = false) {
  const { screen } = store;
  const explained = await backend.explainRules({ game, house, lang: language() });
  const { id } = await backend.linkToRules({ name, game, house: explained.rules.house });
  const code = await qrCodeOf(linkTo(`r/${id}`));
  if (store.screen !== screen) return;
  const send = () => openLinkDialog("sheet.send", t("sheet.send.text"), async () => `r/${id}`);
  openDialog(
    "sheet",
    () => [
      justSaved && h("p.sheet-saved", {}, icon("check"), t("picker.saved", { name })),
      ruleSheet(name, explained, code && h("footer", {}, qrCode(code), h("p", {}, t("sheet.scan")))),
    ],
    (close) => [button(t("sheet.send"), send), button(t("sheet.print"), () => print()), doneButton(close)],
  );
}

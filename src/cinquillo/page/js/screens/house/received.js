// The screen that a link to a set of rules opens. It shows the rules, and saves them only if the player
// agrees.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { replacePlace } from "../../ui/back.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { homeButton } from "../../ui/page.js";
import { once } from "../../ui/taps.js";
import { language, t } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { errorOrLoading } from "../shared/problems.js";
import { loadProfile, remember } from "../shared/profile.js";
import { replaces, rulesNameField, saveAs } from "./naming.js";
import { ruleSheet } from "./sheet.js";

/** @import {Explained} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */

/** @param {string} link @returns {Screen<{name: string, naming: boolean}>} */
export function receivedScreen(link) {
  const state = { name: "", naming: false };

  async function open() {
    const { name, game, house } = await backend.openRules({ text: link });
    const explained = await backend.explainRules({ game, house, lang: language() });
    // Reload the saved rules, so that the warning about overwriting a set is based on a current list.
    await loadProfile();
    // Ask for a name only if the link has none, or if different rules are already saved under that name.
    update(state, { name, naming: !name || replaces(name, explained.rules) });
    return explained;
  }

  /** @param {Explained} explained */
  const keep = ({ rules }) =>
    once("keep rules", async () => {
      const saved = await saveAs(state.name, rules);
      if (!saved) return;
      remember({ game: saved.game, house: saved.house });
      replacePlace("#/");
      toast(t("picker.saved", { name: saved.name }));
    });

  function draw() {
    const { value, error } = store.answers.received ?? {};
    const heading = h("h1", { tabindex: -1 }, t("sheet"));
    if (!value)
      return h(
        "main.notice",
        {},
        heading,
        h("p", { role: "status" }, errorOrLoading(error)),
        homeButton("ghost"),
      );
    return h(
      "main.received",
      {},
      heading,
      h(
        "div.paper",
        {},
        ruleSheet(state.name, value),
        button(t("sheet.print"), () => print()),
      ),
      h(
        "section.rules-offer.paper",
        {},
        h("h2", {}, t("sheet.offer")),
        state.naming && rulesNameField(state, value.rules, () => keep(value)),
        h(
          "div.button-row",
          {},
          h("a.plain.button", { href: "#/" }, t("sheet.not_now")),
          button(t("sheet.keep"), () => keep(value), "primary"),
        ),
      ),
    );
  }

  return { state, prepare: () => need("received", link, open), draw };
}

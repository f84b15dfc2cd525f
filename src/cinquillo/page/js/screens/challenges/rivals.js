// My challenges: the tally with each rival, and their latest duels.

import { backend } from "../../backend/index.js";
import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t, when } from "../../ui/words.js";
import { nameField } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { rivalName, scoreboard, verdict } from "./tally.js";

/** @import {Opponent} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {{rivals: Opponent[] | null, pasted: string}} RivalsState */

/** @returns {Screen<RivalsState>} */
export const rivalsScreen = () => ({ state: { rivals: null, pasted: "" }, enter: refresh, refresh, draw });

/** @param {RivalsState} state */
const refresh = (state) => backend.rivals().then(({ rivals }) => update(state, { rivals }), complain);

/** @param {RivalsState} state */
const draw = (state) =>
  h(
    "main.help.duels",
    {},
    pageHead(t("challenge.all"), "#/challenges", t("home.challenges")),
    state.rivals && [
      state.rivals.length === 0 && h("p.paper", {}, t("duel.none")),
      state.rivals.map((rival) => rivalCard(state, rival)),
      pasteField(state),
    ],
  );

/** @param {RivalsState} state @param {Opponent} rival */
function rivalCard(state, { tally, latest }) {
  const forget = () => backend.forgetRival(tally.id).then(() => refresh(state), complain);
  const rows = latest.map(({ challenge, game, played_ms, you }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `#/c/${challenge}`, ".waiting-duel": !you },
        h(
          "span",
          {},
          verdict(you, tally),
          h("small", {}, `${t(`game.${game}`)} · ${when(played_ms, "numeric")}`),
        ),
        icon("forward"),
      ),
    ),
  );
  return h(
    "section.paper.duel",
    { key: tally.id, "aria-label": rivalName(tally) },
    scoreboard(tally),
    h("ul", {}, rows),
    button(
      t("duel.forget"),
      () => confirmFirst("duel.forget", t("duel.forget.sure", { name: rivalName(tally) }), forget),
      "link",
    ),
  );
}

/**
 * An iPhone opens links in Safari, whose storage is not that of the app on its home screen.
 * @param {RivalsState} state
 */
function pasteField(state) {
  function open() {
    const [place] = state.pasted.match(/#\/c\/[\w-]+/) ?? [];
    return place ? location.assign(place) : toast(t("duel.not_a_link"));
  }
  return h(
    "div.paper.paste",
    { key: "paste" },
    nameField(t("duel.paste"), state.pasted, (pasted) => update(state, { pasted }), open),
    button(t("duel.open"), open),
  );
}

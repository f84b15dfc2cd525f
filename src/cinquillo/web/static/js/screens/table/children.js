// For a child who cannot read: a voice, and an ending that is all pictures.

import { isCard, theCard } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { speak } from "../../ui/speech.js";
import { t } from "../../ui/words.js";
import { send } from "./commands.js";
import { isMyTurn, playerAt } from "./facts.js";
import { confetti } from "./result.js";

/** @import {Playing, Table} from "./state.js" */

/** @param {Playing} state */
const ending = ({ match, you }) => t(match.winners.includes(you.seat ?? -1) ? "child.won" : "child.lost");

/** @param {Playing} state */
export function tellChild(state) {
  const [first = "pass", second] = state.you.legal_moves;
  if (state.match.result) speak(ending(state));
  else if (!isMyTurn(state)) return;
  else if (!isCard(first)) speak(t("child.pass"));
  else speak(second ? t("child.choose") : t("child.turn", { card: theCard(state.rules.family, first) }));
}

/** @param {Table} table @param {Playing} state */
export function celebration(table, state) {
  const faces = state.seats.map((_, seat) => {
    const won = state.match.winners.includes(seat);
    return h(
      "span.portrait",
      { ".won": won },
      icon(won ? "crown" : "star"),
      avatar(playerAt(state, seat).avatar),
    );
  });
  const again = () => send(table, { type: "deal", step: state.step });
  return h(
    "section.result.final.celebration",
    { "aria-labelledby": "verdict" },
    confetti(state, 28),
    h(
      "div.paper",
      {},
      h("div.winners", {}, faces),
      h("h2", { id: "verdict", tabindex: -1 }, ending(state)),
      h(
        "div.next",
        {},
        h("a.plain.button", { href: "#/", "aria-label": t("menu.home") }, icon("home")),
        h(
          "button.primary.button",
          { type: "button", "aria-label": t("action.play_again"), onclick: again },
          icon("play"),
        ),
      ),
    ),
  );
}

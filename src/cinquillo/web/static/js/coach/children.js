// For a child who cannot read: a voice, and an ending that is all pictures.

import { avatar, icon } from "../art.js";
import { h } from "../dom.js";
import { me } from "../profile.js";
import { isMyTurn, playerAt } from "../table/facts.js";
import { confetti } from "../table/result.js";
import { isCard, language, t, theCard } from "../words.js";

/** @import {Playing} from "../types.js" */

/** @param {string} sentence */
function speak(sentence) {
  // Only a voice on the device itself, so that nothing is sent anywhere.
  const voice = window.speechSynthesis
    ?.getVoices()
    .find(({ lang, localService }) => localService && lang.startsWith(language()));
  if (!voice || !me.settings.sound) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: voice.lang, rate: 0.92 }),
  );
}

// Some browsers load their voices only after they are first asked for.
window.speechSynthesis?.getVoices();

/** @param {Playing} state */
const ending = ({ match, you }) => t(match.winners.includes(you.seat ?? -1) ? "child.won" : "child.lost");

/** @param {Playing} state */
export function prompt(state) {
  const [first = "pass", second] = state.you.legal_moves;
  if (state.match.result) speak(ending(state));
  else if (!isMyTurn(state)) return;
  else if (!isCard(first)) speak(t("child.pass"));
  else speak(second ? t("child.choose") : t("child.turn", { card: theCard(state.rules.family, first) }));
}

/** @param {import("../table/screen.js").Table} table @param {Playing} state */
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
  const again = () => table.send({ type: "deal", step: state.step });
  return h(
    "section.result.final.celebration",
    { "aria-labelledby": "verdict" },
    confetti(),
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

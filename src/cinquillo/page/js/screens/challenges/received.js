// What the link of a challenge or an answer opens: a table if there are cards to play, and otherwise the duel.

import { backend } from "../../backend/index.js";
import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { isShown, pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { today } from "../shared/days.js";
import { waitingRoom } from "../shared/engine.js";
import { openTable } from "../shared/opening.js";
import { complain } from "../shared/problems.js";
import { sendDuel } from "./sending.js";
import { duelWith, myResult } from "./tally.js";

/** @import {Received} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {{challenge: string, received: Received | null}} ReceivedState */

/** @param {string} challenge @returns {Screen<ReceivedState>} */
export const receivedScreen = (challenge) => ({
  state: { challenge, received: null },
  enter,
  // The caller's own try may only now have come from another of their devices.
  refresh: (state) => state.received && !state.received.duel?.mine && enter(state),
  draw,
});

/** @param {ReceivedState} state */
const play = ({ challenge }) => openTable({ kind: "challenge", challenge, today: today() });

/** @param {ReceivedState} state */
async function enter(state) {
  const received = await backend.receiveChallenge({ challenge: state.challenge }).catch(complain);
  if (!isShown(state)) return;
  if (received) {
    const { duel, is_own, is_answer } = received;
    if (duel && (duel.mine || is_own || is_answer)) return update(state, { received });
    await play(state);
  }
  // Still being here means that the link or its table was refused.
  if (isShown(state)) location.replace("#/");
}

/** @param {ReceivedState} state */
function draw(state) {
  if (!state.received?.duel) return waitingRoom();
  const { duel, is_own, is_answer } = state.received;
  const note = is_own ? "duel.own" : !duel.mine ? "duel.unplayed" : !is_answer && "duel.played";
  return h(
    "main.help.duels",
    {},
    pageHead(t("kind.challenge")),
    note && h("div.paper", {}, h("p", {}, t(note)), duel.rivals.length === 0 && myResult(duel)),
    duel.rivals.map((rival) => duelWith(duel, rival)),
    h(
      "div.paper.duel-tools",
      {},
      duel.mine
        ? button(t("home.play"), () => openTable(), "primary")
        : !is_own && button(t("duel.play"), () => play(state), "primary"),
      duel.mine && button([icon("link"), t("duel.send")], () => sendDuel(duel.id)),
      duel.mine && !is_own && button([icon("undo"), t("daily.practise")], () => play(state)),
      h("a.plain.button", { href: "#/tallies" }, icon("crown"), t("challenge.all")),
    ),
  );
}

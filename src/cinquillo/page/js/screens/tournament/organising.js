// An organiser's controls, and the tools at the foot of everyone's screen.

import { backend } from "../../backend/index.js";
import { replacePlace } from "../../ui/back.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { banner } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { onDevice } from "../shared/engine.js";
import { complain } from "../shared/problems.js";
import { send } from "./commands.js";
import { openEntrants } from "./entrants.js";
import { entrant, lacksPlayers, onPads, stillPlaying } from "./facts.js";
import { invitation } from "./invitation.js";
import { enter } from "./my_place.js";

/** @import {NamesakeState, TournamentState as State} from "../../protocol.js" */
/** @import {Visit} from "./commands.js" */

/**
 * Moves the tournament on, and goes to the top of the page, where its new tables or its winners are.
 * @param {Visit} visit @param {"deal" | "end"} type @param {number} round
 */
async function advance(visit, type, round) {
  expectNewScreen();
  if ((await send(visit, { type, round })) && isShown(visit)) scrollTo(0, 0);
}

/** @param {Visit} visit @param {State} state */
export function desk(visit, state) {
  const round = state.round + 1;
  if (state.stage === "playing")
    return h("p.desk-note", { role: "status" }, t("tournament.playing", { count: stillPlaying(state) }));
  const deal = () => advance(visit, "deal", round);
  const label = t(onPads(state) ? "tournament.seat" : "tournament.deal", { number: round });
  return h(
    "section.paper.desk",
    { key: "desk" },
    state.stage === "entering" && !onDevice(state.id) && invitation(state),
    button(label, deal, lacksPlayers(state) ? "wide.plain" : "wide.primary"),
  );
}

/**
 * Draws the next question for the organiser about who an entrant is. Only one is shown at a time.
 * @param {Visit} visit @param {State} state
 */
export const claims = (visit, state) =>
  state.claims.length ? firstClaim(visit, state) : namesakes(visit, state);

/** @param {Visit} visit @param {State} state */
function namesakes(visit, state) {
  const [first, ...rest] = state.namesakes;
  if (!first) return null;
  /** @param {NamesakeState[]} some @param {boolean} allow */
  const answer = (some, allow) => () => [
    expectNewScreen(),
    send(visit, { type: "answer_namesakes", entrants: some.map((each) => each.entrant), allow }),
  ];
  const question = first.removed ? "tournament.namesake.removed" : "tournament.namesake";
  // Offer to confirm everyone at once, since a school class returning on new browsers would otherwise need
  // thirty answers.
  function confirmAll() {
    const names = state.namesakes.map((each) => each.member_name).join(", ");
    confirmFirst(
      "tournament.namesake.all",
      t("tournament.namesake.all.sure", { names }),
      answer(state.namesakes, true),
    );
  }
  return banner(`namesake ${first.entrant}`, t(question, { name: first.member_name }), [
    button(t("tournament.namesake.no"), answer([first], false)),
    button(t("tournament.namesake.yes"), answer([first], true), "primary"),
    rest.length > 0 && button(t("tournament.namesake.all"), confirmAll),
  ]);
}

/** @param {Visit} visit @param {State} state */
const firstClaim = (visit, state) =>
  state.claims.slice(0, 1).map(({ id: claim, entrant: id }) => {
    const answer = (/** @type {boolean} */ allow) => () => [
      expectNewScreen(),
      send(visit, { type: "answer", claim, allow }),
    ];
    return banner(`claim ${claim}`, t("tournament.claim", { name: entrant(state, id)?.name }), [
      button(t("ask.refuse"), answer(false)),
      button(t("ask.allow"), answer(true), "primary"),
    ]);
  });

/** @param {Visit} visit @param {State} state */
export function tools(visit, state) {
  const { id, stage, organiser, round } = state;
  const [open, playing] = [stage !== "over", entrant(state, state.you)?.status === "in"];
  /** @param {string} picture @param {string} key @param {() => unknown} act */
  const tool = (picture, key, act) => button([icon(picture), t(key)], act, `${picture}-tool.ghost`);
  /** @param {string} picture @param {string} key @param {() => unknown} act */
  const confirmedTool = (picture, key, act) =>
    tool(picture, key, () => confirmFirst(key, t(`${key}.sure`), act));
  const erase = () =>
    backend.deleteTournament(id).then(() => isShown(visit) && replacePlace(`#/g/${state.group}`), complain);
  return h(
    "div.tournament-tools",
    {},
    open && organiser && !playing && tool("plus", "tournament.enter.too", () => enter(visit)),
    open && organiser && round > 0 && tool("people", "table.players", () => openEntrants(visit)),
    open &&
      !onDevice(id) &&
      (round > 0 || !organiser) &&
      tool("link", "tournament.invite", () => openDialog("tournament.invite", () => invitation(state))),
    h(
      "a.ghost.button",
      { href: `#/tournament/${id}/tv`, target: organiser && !onDevice(id) ? "_blank" : null },
      icon("screen"),
      t("tournament.tv"),
    ),
    open && playing && confirmedTool("leave", "tournament.leave", () => send(visit, { type: "leave" })),
    organiser &&
      (open && round > 0
        ? confirmedTool("check", "tournament.end", () => advance(visit, "end", round))
        : confirmedTool("close", "tournament.delete", erase)),
  );
}

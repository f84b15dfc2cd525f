// What a child who cannot read sees: each question in pictures, and an ending that is all pictures.

import { cardFace, confetti, suitSign } from "../../cards/faces.js";
import { rankOf, suitOf } from "../../cards/names.js";
import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { voice } from "../../ui/speech.js";
import { t } from "../../ui/words.js";
import { sayCue, shownMove } from "./child_guide.js";
import { counts, request, whyNot } from "./child_words.js";
import { send } from "./commands.js";
import { childStep, playerAt } from "./facts.js";

/** @import {Prompt} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Miss, Playing, Table} from "./state.js" */

/** @param {Child} content */
const gapCard = (content) => h("span.gap-card", {}, content);

/**
 * Draws a small card as just its rank and suit sign, which stay legible at that size.
 * @param {Playing} state @param {string} card @param {Child} [mark]
 */
const smallCard = ({ rules: { family } }, card, mark) =>
  h("span.gap-card.known", { key: card }, rankOf(card), suitSign(family, suitOf(card)), mark);

const cross = () => h("span.cross", {}, icon("close"));

/**
 * Draws a prompt as pictures. Lower cards go on the left, as they do on the board.
 * @param {Table} table @param {Playing} state @param {Prompt} prompt
 */
function question(table, state, prompt) {
  const { kind, move, beside } = prompt;
  const { family } = state.rules;
  if (kind === "bid") return [beside && smallCard(state, beside), icon("chips")];
  if (move === "pass") return [gapCard(cross()), icon("skip"), kind === "draw" && h("span.card-back")];
  const shown = shownMove(table);
  if (!shown && (kind === "lead" || childStep(table) === "alone"))
    return [avatar(playerAt(state, state.you.seat ?? 0).avatar), icon("finger")];
  if (!shown && kind === "open") return [icon("search"), gapCard([rankOf(move), dots(Number(rankOf(move)))])];
  if (!beside || !counts(prompt)) return [icon(shown ? "finger" : "search"), cardFace(family, move)];
  const wanted = shown ? smallCard(state, move) : gapCard(["?", suitSign(family, suitOf(move))]);
  const up = kind === "after" || kind === "higher";
  const way = h("span.way", { ".down": !up }, icon(kind === "after" || kind === "before" ? "arrow" : "jump"));
  return up ? [smallCard(state, beside), way, wanted] : [wanted, way, smallCard(state, beside)];
}

/** @param {number} count */
const dots = (count) =>
  h(
    "span.dots",
    {},
    Array.from({ length: count }, () => h("i")),
  );

/** @param {Playing} state @param {Miss} miss */
function mistake(state, { card, code, needed }) {
  if (code === "not_your_turn") return [icon("wait"), avatar(playerAt(state, state.match.turn ?? 0).avatar)];
  return [
    smallCard(state, card, cross()),
    needed && needed !== card && [icon("wait"), smallCard(state, needed)],
  ];
}

/**
 * Draws the child's prompt, in place of the line that says whose turn it is. Tapping the prompt speaks it
 * again.
 * @param {Table} table @param {Playing} state
 */
export function childPrompt(table, state) {
  const { miss } = table.child;
  const [prompt] = state.you.prompts;
  if (!childStep(table)) return null;
  const [picture, words] = miss
    ? [mistake(state, miss), whyNot(state, miss)]
    : prompt
      ? [question(table, state, prompt), request(state, prompt, !!shownMove(table))]
      : [];
  return (
    picture &&
    h(
      "button.prompt",
      { type: "button", ".missed": !!miss, onclick: () => sayCue(table, state) },
      h("span.picture", { "aria-hidden": true }, picture),
      h("span.words", {}, words),
      voice() && store.me.settings.sound && icon("sound"),
    )
  );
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
    confetti(state.rules, 28),
    h(
      "div.paper",
      {},
      h("div.winners", {}, faces),
      h(
        "h2",
        { id: "verdict", tabindex: -1 },
        t(state.match.winners.includes(state.you.seat ?? -1) ? "child.won" : "child.lost"),
      ),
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

// The inputs of the dialog that records a round (players, numbers and cards to tap), and the summary of the
// answers so far.

import { cardFace } from "../../cards/faces.js";
import { rankName, rankOf } from "../../cards/names.js";
import { update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { icon } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { nameAt, portrait } from "./board.js";
import { isAnswered, nameOut, playing, steps, unanswered } from "./draft.js";
import { distinctName } from "./names.js";
import { amend, keepDrafts } from "./writing.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Draft, Step} from "./draft.js" */
/** @import {Open} from "./writing.js" */

const KEYS = 15;

/**
 * Draws the answers given so far. Tapping an answer goes back to its question.
 * @param {Open} state @param {Draft} draft
 */
export function answersSoFar(state, draft) {
  const { pad } = state;
  const all = steps(pad, draft);
  /** @param {string | null} at @param {string} label @param {Child} content */
  const cell = (at, label, content) =>
    h(
      "button",
      {
        type: "button",
        key: at ?? "out",
        "aria-label": label,
        "aria-current": at === draft.at,
        ".went-out": at === null,
        onclick: () => amend(state, draft, { at }),
      },
      content,
    );
  /** @param {Step} step */
  function answerCell(step) {
    const parts = [draft.answers[step.key] ?? 0].flat();
    const figure = isAnswered(draft, step) ? parts.reduce((sum, part) => sum + part) : "?";
    const what = t(`pad.${step.question.name}`);
    return cell(step.key, `${nameAt(pad, step.seat)}, ${what}: ${figure}`, [
      h("b", {}, figure),
      h("small", {}, what),
    ]);
  }
  const columns = playing(pad, draft).map((seat) =>
    h(
      "li",
      { key: seat },
      portrait(pad, seat),
      distinctName(pad, seat),
      draft.out.includes(seat) &&
        cell(null, `${nameAt(pad, seat)}: ${t("pad.went_out")}`, [
          icon("star"),
          h("small", {}, t("pad.went_out")),
        ]),
      all.filter((step) => step.seat === seat).map(answerCell),
    ),
  );
  return all.length > 0 && draft.at !== null && h("ul.pad-answers", { ".many": columns.length > 5 }, columns);
}

/** @param {Open} state @param {Draft} draft */
export function questionOnShow(state, draft) {
  const { pad } = state;
  const step = steps(pad, draft).find(({ key }) => key === draft.at);
  const words = step
    ? t(`pad.ask.${step.question.name}`, { name: nameAt(pad, step.seat) })
    : t(pad.asks.out > 1 ? "pad.ask.order" : "pad.ask.out");
  const keys = !step ? whoWentOut : step.question.name === "faces" ? cardKeys : numberKeys;
  return h(
    "section.pad-question",
    // Each question has its own key, so that the second half of a double tap is not taken for the next
    // player's answer.
    { key: step?.key ?? "out" },
    h("h3", { tabindex: -1 }, words),
    keys(state, draft, /** @type {Step} */ (step)),
  );
}

/** @param {Open} state @param {Draft} draft */
function whoWentOut(state, draft) {
  const { pad } = state;
  /** @param {number} seat */
  function person(seat) {
    const place = draft.out.indexOf(seat) + 1;
    function onclick() {
      expectNewScreen();
      nameOut(pad, draft, seat);
      keepDrafts(state);
    }
    return h(
      "button.plain.button",
      { type: "button", key: seat, "aria-pressed": place > 0, onclick },
      portrait(pad, seat),
      distinctName(pad, seat),
      place > 0 && pad.asks.out > 1 && h("small", {}, t("seat.place", { place })),
    );
  }
  const seats = playing(pad, draft);
  return h("div.pad-people", { ".many": seats.length > 4 }, seats.map(person));
}

/** @param {Open} state @param {Draft} draft @param {Step} step */
function numberKeys(state, draft, { key, question: { low, high } }) {
  const all = Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const few = all.length > KEYS && !state.allNumbers && !(Number(draft.answers[key]) >= low + KEYS - 1);
  /** @param {number} figure */
  function answer(figure) {
    draft.answers[key] = figure;
    update(state, { allNumbers: false });
    amend(state, draft, { at: unanswered(state.pad, draft)?.key ?? key });
  }
  const more = () => update(state, { allNumbers: true });
  return h(
    "div.pad-keys",
    {},
    all.slice(0, few ? KEYS - 1 : undefined).map((figure) =>
      h(
        "button.plain.button",
        {
          type: "button",
          key: figure,
          "aria-pressed": draft.answers[key] === figure,
          onclick: () => answer(figure),
        },
        figure,
      ),
    ),
    few && h("button.plain.button", { type: "button", "aria-label": t("pad.higher"), onclick: more }, "…"),
  );
}

/**
 * Draws a key for each rank. The scorer taps the cards left in a hand, so nobody has to add up their values.
 * @param {Open} state @param {Draft} draft @param {Step} step
 */
function cardKeys(state, draft, { key, seat }) {
  const { asks, rules } = state.pad;
  const held = [draft.answers[key] ?? []].flat();
  const cards = Object.entries(asks.values);
  /** @param {number[]} values */
  const hold = (values) =>
    amend(state, draft, { answers: { ...draft.answers, [key]: values.sort((a, b) => a - b) } });
  const limit = asks.most_held[state.pad.seats.length - playing(state.pad, draft).length] ?? 0;
  const isFull = held.length >= limit && draft.number !== state.pad.incomplete;
  const tooMany = { name: nameAt(state.pad, seat), count: held.length + 1, limit };
  /** @param {[string, number]} card */
  function cardKey([card, value]) {
    const count = held.filter((each) => each === value).length;
    const name = rankName(rules.family, rankOf(card));
    return h(
      "button",
      {
        type: "button",
        key: card,
        "aria-label": count ? `${name} ×${count}` : name,
        onclick: () => (isFull ? toast(t("error.pad_hand_too_big", tooMany)) : hold([...held, value])),
      },
      cardFace(rules.family, card),
      h("b", {}, value),
      count > 0 && h("span.due", {}, `×${count}`),
    );
  }
  const clear = { type: "button", disabled: held.length === 0, onclick: () => hold([]) };
  return [
    h("div.pad-cards", { ".many": cards.length > 10 }, cards.map(cardKey)),
    h("button.link.button", clear, icon("undo"), t("pad.clear")),
  ];
}

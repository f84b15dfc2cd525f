// Draws what a solver needs besides the board and the hand: the rivals, the moves so far and the aim.

import { spread, suitSign } from "../../cards/faces.js";
import { bidOf, cardName, isCard, moveSentence, rankOf, suitOf, theCard } from "../../cards/names.js";
import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { joinDetails, listOf, t } from "../../ui/words.js";
import { ruleList } from "../shared/answers.js";

/** @import {PuzzleState} from "../../protocol.js" */

const CARDS_ON_PLATE = 4;

/**
 * A name and avatar for each seat. The player's seat has no name, and the others get the usual computer
 * players'.
 * @param {PuzzleState} puzzle
 */
export function seatsOf({ match, seat: mine }) {
  const { menu, settings } = store.me;
  const others = Object.entries(menu.bots).filter(([, face]) => face !== settings.avatar);
  return match.hand_sizes.map((_, seat, { length }) => {
    const [name = "", face = ""] = others[(seat - mine - 1 + length) % length] ?? [];
    return seat === mine ? { name: "", avatar: settings.avatar } : { name, avatar: face };
  });
}

/**
 * The rivals in order of play, starting after the player.
 * @param {PuzzleState} puzzle
 */
const inOrder = ({ rivals, seat: mine }) => [
  ...rivals.filter(({ seat }) => seat > mine),
  ...rivals.filter(({ seat }) => seat < mine),
];

/** @param {string} family @param {string} move */
const chip = (family, move) =>
  isCard(move)
    ? h("span.token", {}, rankOf(move), suitSign(family, suitOf(move)))
    : h("span.token.word", {}, move === "pass" ? t("seat.passed") : t("seat.bid", { amount: bidOf(move) }));

/** @param {PuzzleState} puzzle @param {number} seat */
function standing({ match, rules, seat: mine }, seat) {
  const partner = rules.teams && seat !== mine && rules.sides[seat] === rules.sides[mine];
  return [t("cards", { count: match.hand_sizes[seat] }), partner && t("seat.partner")]
    .filter(Boolean)
    .join(", ");
}

/** @param {PuzzleState} puzzle */
export function rivalPlates(puzzle) {
  const { family } = puzzle.rules;
  const seats = seatsOf(puzzle);
  const plates = inOrder(puzzle).map(({ seat, holds, lacks }) => {
    const [key, cards] = holds.length > 0 ? ["clues.holds", holds] : ["clues.lacks", lacks];
    const few = cards.slice(0, holds.length + lacks.length > CARDS_ON_PLATE ? CARDS_ON_PLATE - 1 : undefined);
    const more = holds.length + lacks.length - few.length;
    const label = listOf(few.map((card) => cardName(family, card)));
    return h(
      "button",
      { type: "button", key: seat, onclick: () => openFacts(puzzle) },
      avatar(seats[seat]?.avatar ?? ""),
      h("span", {}, h("strong", {}, seats[seat]?.name), standing(puzzle, seat)),
      few.length > 0 && [
        h("small", {}, t(key)),
        h(
          "span.tokens",
          { role: "img", "aria-label": label },
          few.map((card) => chip(family, card)),
          more > 0 && `+${more}`,
        ),
      ],
    );
  });
  return h("section.plates", { "aria-label": t("table.players") }, plates);
}

/** @param {PuzzleState} puzzle */
function moves(puzzle) {
  const { family } = puzzle.rules;
  const seats = seatsOf(puzzle);
  return puzzle.match.history.map(([seat, move]) =>
    h(
      "span.move",
      { role: "img", "aria-label": moveSentence(family, seats[seat]?.name, move) },
      avatar(seats[seat]?.avatar ?? ""),
      chip(family, move),
    ),
  );
}

/** @param {PuzzleState} puzzle */
function title({ grade, practice, rules }) {
  const kind = grade === null ? t("puzzles.own") : t("puzzles.grade", { grade });
  return joinDetails([kind, t(`game.${rules.game}`), practice && t("puzzles.practice")]);
}

/** @param {PuzzleState} puzzle @param {string | null} unconfirmed */
export function question(puzzle, unconfirmed) {
  const { match, rules, measure } = puzzle;
  const piles = [
    rules.draws && t("table.stock", { count: match.stock_size }),
    rules.has_pot && t("table.pot", { count: match.pot }),
  ];
  const asked = unconfirmed
    ? t("turn.confirm", { card: theCard(rules.family, unconfirmed) })
    : t(`puzzles.ask.${measure}`);
  return [
    h("p.measure", {}, joinDetails([title(puzzle), ...piles])),
    h("h2.asked", { id: "puzzle-title", tabindex: -1 }, asked),
    button(t("puzzles.facts"), () => openFacts(puzzle), "small.plain"),
  ];
}

/** @param {PuzzleState} puzzle */
function openFacts(puzzle) {
  const { match, rules, level, seat: mine } = puzzle;
  const seats = seatsOf(puzzle);
  /** @param {string} key @param {string[]} cards */
  const line = (key, cards) =>
    cards.length > 0 && h("div.clue-line", {}, h("small", {}, t(key)), spread(rules.family, cards));
  const players = [{ seat: mine, holds: [], lacks: [] }, ...inOrder(puzzle)].map(({ seat, holds, lacks }) => {
    const total = match.round_number > 1 && t("seat.total", { count: match.totals[seat] });
    const told = joinDetails([seats[seat]?.name || t("you"), standing(puzzle, seat), total]);
    return h(
      "div.clue-list",
      {},
      h("h3", {}, avatar(seats[seat]?.avatar ?? ""), told),
      line("clues.holds", holds),
      line("clues.lacks", lacks),
    );
  });
  openDialog("puzzles.facts", () => [
    players,
    level && h("p", {}, t("seat.bot", { level: t(`level.${level}`) })),
    match.history.length > 0 &&
      h("details", {}, h("summary", {}, t("puzzles.moves")), h("div.all-moves", {}, moves(puzzle))),
    h("h3", {}, t(`goal.${rules.goal}`, { number: match.round_number, count: rules.rounds ?? rules.target })),
    ruleList(),
  ]);
}

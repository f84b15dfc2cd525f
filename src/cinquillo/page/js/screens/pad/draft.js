// A draft is a round that is still being entered. This module works out its questions, tracks its answers,
// and detects when someone else has written the same round.

/** @import {PadQuestion, PadRound, PadState} from "../../protocol.js" */
/** @typedef {{key: string, seat: number, question: PadQuestion}} Step one question for one player */
/**
 * @typedef {object} Draft
 * @property {number} number
 * @property {PadRound | null} seen the round that the pad had under this number when the draft was begun
 * @property {number} dealer
 * @property {number[]} out
 * @property {Record<string, number | number[]>} answers the answers so far, by the key of their step
 * @property {string | null} at the key of the step being shown, or null while asking who went out
 * @property {{once: string, revision: number} | null} sent the request's id and the pad's revision, kept from sending the draft until the reply comes
 */

/** @param {PadState} pad @param {number} number @returns {Draft} */
export function newDraft(pad, number) {
  const seen = pad.lines[number - 1]?.round ?? null;
  const dealer = seen?.dealer ?? pad.dealer ?? 0;
  /** @type {Draft} */
  const draft = { number, seen, dealer, out: [], answers: {}, at: null, sent: null };
  if (seen) {
    draft.out = seen.out.filter((seat) => playing(pad, draft).includes(seat));
    for (const { key, seat, question } of stepsFor(pad, draft, seen.out))
      draft.answers[key] = seen[question.name][seat] ?? 0;
  }
  draft.at = (unanswered(pad, draft) ?? steps(pad, draft)[0])?.key ?? null;
  return draft;
}

/** @param {PadState} pad @param {Draft} draft */
export const playing = (pad, { number }) =>
  pad.lines[number - 1]?.playing ?? [...pad.seats.keys()].filter((seat) => !pad.eliminated.includes(seat));

/** @param {PadState} pad @param {Draft} draft @param {number[]} out @returns {Step[]} */
function stepsFor(pad, draft, [first = -1]) {
  const { sides } = pad.rules;
  return playing(pad, draft).flatMap((seat) =>
    pad.asks.questions
      .filter((question) => question.of_winners || sides[seat] !== sides[first])
      .map((question) => ({ key: `${question.name} ${seat}`, seat, question })),
  );
}

/**
 * Lists the questions to ask about a round. The list is empty until it is known who went out.
 * @param {PadState} pad @param {Draft} draft
 */
export const steps = (pad, draft) => (draft.out.length < pad.asks.out ? [] : stepsFor(pad, draft, draft.out));

/** @param {Draft} draft @param {Step} step */
export function isAnswered({ answers }, { key }) {
  const answer = answers[key];
  return Array.isArray(answer) ? answer.length > 0 : answer !== undefined;
}

/** @param {PadState} pad @param {Draft} draft */
export const unanswered = (pad, draft) => steps(pad, draft).find((step) => !isAnswered(draft, step));

/** @param {PadState} pad @param {Draft} draft */
export const isComplete = (pad, draft) => draft.out.length === pad.asks.out && !unanswered(pad, draft);

/**
 * Records a tap on a player who went out. If only one player can go out, this seat replaces the earlier
 * choice. If the game asks for a finishing order, the seat is appended; tapping a seat already in the order
 * removes it and all after it.
 * @param {PadState} pad @param {Draft} draft @param {number} seat
 */
export function nameOut(pad, draft, seat) {
  const { out } = draft;
  if (pad.asks.out === 1) draft.out = [seat];
  else if (out.includes(seat)) draft.out = out.slice(0, out.indexOf(seat));
  else if (out.length < pad.asks.out) draft.out = [...out, seat];
  draft.at = (unanswered(pad, draft) ?? steps(pad, draft)[0])?.key ?? null;
}

/** @param {PadState} pad @param {Draft} draft @returns {PadRound} */
export function roundOf(pad, draft) {
  /** @type {PadRound} */
  const round = { dealer: draft.dealer, out: draft.out, cards: [], faces: [], bids: [], passes: [] };
  for (const { name } of pad.asks.questions)
    Object.assign(round, { [name]: pad.seats.map(() => (name === "faces" ? [] : 0)) });
  for (const { key, seat, question } of steps(pad, draft))
    Object.assign(round[question.name], { [seat]: draft.answers[key] });
  return round;
}

/** @param {PadRound | null | undefined} round */
const serialised = (round) =>
  round
    ? JSON.stringify([round.dealer, round.out, round.cards, round.faces, round.bids, round.passes])
    : null;

/**
 * Whether someone else has written, changed or removed this round since the draft was begun.
 * @param {PadState} pad @param {Draft} draft
 */
export const clashes = ({ lines }, { number, seen }) =>
  number > lines.length + 1 || serialised(lines[number - 1]?.round) !== serialised(seen);

/** @param {PadState} pad @param {Draft} draft */
export const isOnPad = (pad, draft) =>
  serialised(pad.lines[draft.number - 1]?.round) === serialised(roundOf(pad, draft));

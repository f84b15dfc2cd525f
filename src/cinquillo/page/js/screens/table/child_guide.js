// Guides a child through a round, by deciding when to speak and when to point at a card.

import { isCard, moveSentence, nameAt, theCard } from "../../cards/names.js";
import { store, update } from "../../store.js";
import { find } from "../../ui/dom.js";
import { announce, toast } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { sound } from "../../ui/sounds.js";
import { hush, isSpeaking, speak, voice } from "../../ui/speech.js";
import { language, t } from "../../ui/words.js";
import { answer, isMiss, praise, request, whyNot } from "./child_words.js";
import { childStep, hasChild, hasCompany, isCovered, isMyTurn, myPlayers, playerAt } from "./facts.js";
import { newMoves } from "./motion.js";
import { verdict } from "./result.js";

/** @import {Problem} from "../../backend/problem.js" */
/** @import {Playing, Table} from "./state.js" */

/** How long a child may think in silence before being shown the card. */
const THINKING_MS = 8000;
const MISS_MS = 3500;
/** How long to give the browser to list its voices. */
const VOICES_MS = 2000;
let thinking = 0;
let voiceChecked = false;

/**
 * The move that the child is being shown, if any.
 * @param {Table} table
 */
export function shownMove(table) {
  const [prompt] = table.state.you.prompts;
  const shown = childStep(table) === "show" || table.child.helped || prompt?.move === "pass";
  return shown ? prompt?.move : undefined;
}

/**
 * Speaks a sentence, unless the game has moved on by the time the voice is free.
 * @param {Table} table @param {string} topic @param {string} sentence
 */
function sayNow(table, topic, sentence) {
  const { step } = table.state;
  speak(topic, sentence, () => isShown(table) && table.state.step === step);
}

/**
 * The sentence that tells the child what to do, or what is happening, at this moment.
 * @param {Table} table @param {Playing} state
 */
function cue(table, state) {
  const { you, match } = state;
  const [prompt] = you.prompts;
  if (match.result) return find(".result") ? ending(state) : "";
  const name = nameAt(state, match.turn ?? 0);
  if (prompt) {
    if (prompt.move === "pass" && you.legal_moves.length === 1)
      return `${you.shared ? `${name}: ` : ""}${request(state, prompt, true)}`;
    if (isCovered(table)) return t("child.uncover", { name });
    const asking = table.child.helped ? answer(state, prompt) : request(state, prompt, !!shownMove(table));
    return you.shared || table.child.helped ? asking : `${t("child.turn")} ${asking}`;
  }
  if (you.shared) return table.child.holding && isMyTurn(state) ? t("child.hand_over", { name }) : "";
  if (myPlayers(state)[0]?.covered) return t("child.covered");
  // A computer player's turn is not announced, since it would be over before the name had been spoken.
  return playerAt(state, match.turn ?? 0).level ? "" : t("turn.of", { name });
}

/** @param {Playing} state */
function ending(state) {
  const { match, you, traits } = state;
  const result = traits.for_children && !match.winners.includes(you.seat ?? -1) ? ` ${t("child.lost")}` : "";
  const next = !find(".result .next .primary") ? "wait" : match.winners.length > 0 ? "again" : "go_on";
  return `${verdict(state).replace(/[^!]$/, "$&.")}${result} ${t(`child.${next}`)}`;
}

/**
 * Speaks the current cue. A child can tap the prompt to hear it again.
 * @param {Table} table @param {Playing} state
 */
export function sayCue(table, state) {
  const sentence = cue(table, state);
  if (sentence) sayNow(table, "cue", sentence);
}

/**
 * Speaks any new cue, and starts or stops the timer after which the child is helped. Called after each
 * drawing of the table.
 * @param {Table} table @param {Playing} state
 */
export function guideChild(table, state) {
  const { child } = table;
  const { sound: audible, speak_moves } = store.me.settings;
  if (!audible || !(hasChild(state) || speak_moves)) hush();
  if (!hasChild(state)) return;
  checkVoice(table);
  const step = childStep(table);
  if (state.you.seat !== null && !isCovered(table)) child.holding = !!step;
  const moment = [state.step, step, isCovered(table), !!find(".result"), language()].join();
  if (moment !== child.moment) {
    update(child, { moment, helped: false, miss: null });
    // The computer may play for the child for many moves in a row, so that is announced only once.
    const sentence = cue(table, state);
    if (sentence !== child.said || sentence !== t("child.covered")) sayCue(table, state);
    child.said = sentence;
    stopThinking();
  }
  const asked = step === "ask" && state.you.prompts.length > 0 && !shownMove(table);
  if (!asked || isSpeaking() || store.dialogs.length > 0 || document.hidden) stopThinking();
  else thinking ||= setTimeout(() => isShown(table) && help(table, state), THINKING_MS);
}

function stopThinking() {
  clearTimeout(thinking);
  thinking = 0;
}

/** @param {Table} table @param {Playing} state */
function help(table, state) {
  if (childStep(table) === "ask" && !shownMove(table)) update(table.child, { helped: true });
  const [prompt] = state.you.prompts;
  if (!prompt || !shownMove(table)) return;
  sayNow(table, "cue", table.child.helped ? answer(state, prompt) : request(state, prompt, true));
}

/** Tells the grown-up, once, that nothing can be spoken. @param {Table} table */
function checkVoice(table) {
  if (voiceChecked) return;
  voiceChecked = true;
  setTimeout(() => {
    voiceChecked = isShown(table);
    if (voiceChecked && !voice()) toast(t("child.no_voice"));
  }, VOICES_MS);
}

/**
 * Explains a refused card in words for a child, and returns true. Returns false if the refusal was not the
 * child's mistake.
 * @param {Table} table @param {Playing} state @param {string} card @param {Problem} problem
 */
export function missed(table, state, card, { code, params }) {
  if (!isMiss(code)) return false;
  if (table.state.step !== state.step) return true;
  const miss = { card, code, needed: params.card };
  update(table.child, { miss });
  setTimeout(() => table.child.miss === miss && update(table.child, { miss: null }), MISS_MS);
  sound("wrong");
  announce(whyNot(state, miss));
  sayNow(table, "miss", whyNot(state, miss));
  help(table, state);
  return true;
}

/**
 * Speaks about the latest moves: praises the child's card, names a card drawn, and announces other players'
 * passes.
 * @param {Table} table @param {Playing} before @param {Playing} state
 */
export function tellMoves(table, before, state) {
  const { you, rules } = state;
  const moves = newMoves(before, state);
  const [mover = 0, move] = moves[0] ?? [];
  const own = before.you.prompts.find((prompt) => prompt.move === move);
  const tell = (/** @type {string} */ sentence) => speak("move", sentence, () => isShown(table));
  const drawn =
    own?.kind === "draw" && !hasCompany(state) && you.hand.find((card) => !before.you.hand.includes(card));
  if (drawn) tell(t("event.drew", { card: theCard(rules.family, drawn) }));
  else if (own && isCard(own.move) && !playerAt(state, mover).covered) tell(praise(before, own));
  const [seat = 0, last] = moves.at(-1) ?? [];
  if (last === "pass" && !you.shared && seat !== you.seat)
    sayNow(table, "news", moveSentence(rules.family, nameAt(state, seat), last));
}

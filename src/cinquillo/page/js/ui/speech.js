// Reads sentences aloud. A sentence in progress is not interrupted by the next, and only the latest sentence
// of each topic is queued.

import { store, update } from "../store.js";
import { language, languageOf } from "./words.js";

// Some browsers never report the end of a sentence, so each has a generous timeout.
const LEAST_MS = 1500;
const MS_PER_LETTER = 120;

/** @type {Map<string, {sentence: string, wanted: () => boolean}>} */
const waiting = new Map();
/**
 * The utterance in progress. A reference is kept because a garbage-collected utterance never fires `end`.
 * @type {SpeechSynthesisUtterance | null}
 */
let speaking = null;

// Matches Apple's novelty voices, which are all American. Safari gives their ids in English, but Chrome gives
// only translated names, which this may miss.
const NOVELTY =
  /\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good ?News|Hysterical|Jester|Organ|Princess|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const ROBOTIC =
  /\b(Eddy|Flo|Fred|Grand[mp]a|Junior|Kathy|Ralph|Reed|Rocko|Sandy|Shelley|eloquence|espeak)\b/i;
// Samantha is Apple's usual American voice. Preferring her avoids any novelty voice that a translated name
// let through.
const GOOD = /premium|enhanced|natural|Samantha/i;

/** @param {SpeechSynthesisVoice} voice */
const namesOf = ({ name, voiceURI }) => `${name} ${voiceURI}`;

/**
 * Scores a voice. Not sounding robotic counts most, then having the player's own accent, then Spain's accent,
 * then being a high-quality voice.
 * @param {SpeechSynthesisVoice} voice
 */
function voiceScore(voice) {
  const [names, accent] = [namesOf(voice), voice.lang.replace("_", "-")];
  const points = [
    !ROBOTIC.test(names),
    navigator.languages.includes(accent),
    accent.endsWith("-ES"),
    GOOD.test(names),
  ];
  return points.reduce((sum, earned) => 2 * sum + Number(earned), 0);
}

/**
 * The best voice for the current language, if there is one. Only voices on the device itself are used, so
 * that no text is sent anywhere.
 */
export const voice = () =>
  window.speechSynthesis
    ?.getVoices()
    .filter(
      (each) => each.localService && languageOf(each.lang) === language() && !NOVELTY.test(namesOf(each)),
    )
    .sort((a, b) => voiceScore(b) - voiceScore(a))[0];

export const isSpeaking = () => speaking !== null;

/** @param {string} topic @param {string} sentence @param {() => boolean} wanted checked when the sentence's turn comes; false drops it */
export function speak(topic, sentence, wanted) {
  waiting.delete(topic);
  if (sentence !== speaking?.text) waiting.set(topic, { sentence, wanted });
  if (!speaking) speakNext();
}

function speakNext() {
  speaking = null;
  for (const [topic, { sentence, wanted }] of waiting) {
    waiting.delete(topic);
    const chosen = voice();
    if (!chosen || !store.me.settings.sound || !wanted()) continue;
    const utterance = new SpeechSynthesisUtterance(sentence);
    const end = () => speaking === utterance && [speakNext(), update(store)];
    speaking = Object.assign(utterance, {
      voice: chosen,
      lang: chosen.lang,
      rate: 0.92,
      onend: end,
      onerror: end,
    });
    setTimeout(
      () => speaking === utterance && [speechSynthesis.cancel(), end()],
      LEAST_MS + sentence.length * MS_PER_LETTER,
    );
    speechSynthesis.speak(utterance);
    return;
  }
}

export function hush() {
  waiting.clear();
  if (!speaking) return;
  speaking = null;
  speechSynthesis.cancel();
  update(store);
}

// Some browsers load their voices only after they are first asked for.
window.speechSynthesis?.getVoices();
window.speechSynthesis?.addEventListener?.("voiceschanged", () => update(store));

let allowed = false;

/**
 * Unlocks speech, and must be called during a tap. iOS drops every utterance until one has been spoken in
 * response to a tap.
 */
export function allowSpeech() {
  if (allowed || !store.me.settings?.sound || !window.speechSynthesis) return;
  allowed = true;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { volume: 0 }));
}

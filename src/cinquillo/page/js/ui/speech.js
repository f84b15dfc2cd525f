// Reading aloud. A sentence is always finished, and only the latest of each topic waits its turn.

import { store, update } from "../store.js";
import { language, languageOf } from "./words.js";

// Some browsers never report the end of a sentence, so it is given up on well after it must be over.
const LEAST_MS = 1500;
const MS_A_LETTER = 120;

/** @type {Map<string, {sentence: string, wanted: () => boolean}>} */
const waiting = new Map();
/** Held, since one that is collected reports no end. @type {SpeechSynthesisUtterance | null} */
let speaking = null;

// Apple's joke voices, which are all American. Safari's ids are in English, but Chrome has only translated names.
const NOVELTY =
  /\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good ?News|Hysterical|Jester|Organ|Princess|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const ROBOTIC =
  /\b(Eddy|Flo|Fred|Grand[mp]a|Junior|Kathy|Ralph|Reed|Rocko|Sandy|Shelley|eloquence|espeak)\b/i;
// Samantha is Apple's usual American voice. She comes before any joke whose name has been translated.
const GOOD = /premium|enhanced|natural|Samantha/i;

/** @param {SpeechSynthesisVoice} voice */
const namesOf = ({ name, voiceURI }) => `${name} ${voiceURI}`;

/** A human sound counts most, then the player's own accent, then Spain's. @param {SpeechSynthesisVoice} voice */
function merit(voice) {
  const [names, accent] = [namesOf(voice), voice.lang.replace("_", "-")];
  const points = [
    !ROBOTIC.test(names),
    navigator.languages.includes(accent),
    accent.endsWith("-ES"),
    GOOD.test(names),
  ];
  return points.reduce((sum, earned) => 2 * sum + Number(earned), 0);
}

/** The best one on the device itself, so that nothing is sent anywhere; and never another language's. */
export const voice = () =>
  window.speechSynthesis
    ?.getVoices()
    .filter(
      (each) => each.localService && languageOf(each.lang) === language() && !NOVELTY.test(namesOf(each)),
    )
    .sort((a, b) => merit(b) - merit(a))[0];

export const isSpeaking = () => speaking !== null;

/** @param {string} topic @param {string} sentence @param {() => boolean} wanted asked when its turn comes */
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
      LEAST_MS + sentence.length * MS_A_LETTER,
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

/** Call inside a tap: iOS drops every utterance until one has been made in one. */
export function allowSpeech() {
  if (allowed || !store.me.settings?.sound || !window.speechSynthesis) return;
  allowed = true;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { volume: 0 }));
}

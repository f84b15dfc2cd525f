// Reading aloud.

import { store } from "../store.js";
import { language } from "./words.js";

/** @param {string} sentence */
export function speak(sentence) {
  // Only a voice on the device itself, so that nothing is sent anywhere.
  const voice = window.speechSynthesis
    ?.getVoices()
    .find(({ lang, localService }) => localService && lang.startsWith(language()));
  if (!voice || !store.me.settings.sound) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: voice.lang, rate: 0.92 }),
  );
}

// Some browsers load their voices only after they are first asked for.
window.speechSynthesis?.getVoices();

let allowed = false;

/** Call inside a tap: iOS drops every utterance until one has been made in one. */
export function allowSpeech() {
  if (allowed || !store.me.settings?.sound || !window.speechSynthesis) return;
  allowed = true;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { volume: 0 }));
}

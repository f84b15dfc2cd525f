// Soft sounds, synthesised, so there is nothing to download.

import { store } from "../store.js";

/** Notes as [hertz, start, length], in seconds. @type {Record<string, [number, number, number][]>} */
const TUNES = {
  card: [
    [230, 0, 0.07],
    [150, 0.015, 0.09],
  ],
  pass: [
    [160, 0, 0.08],
    [160, 0.13, 0.08],
  ],
  turn: [
    [660, 0.25, 0.2],
    [880, 0.37, 0.35],
  ],
  wrong: [[196, 0, 0.18]],
  round: [
    [523, 0.3, 0.25],
    [440, 0.48, 0.4],
  ],
  win: [
    [523, 0.3, 0.2],
    [659, 0.42, 0.2],
    [784, 0.54, 0.2],
    [1047, 0.66, 0.6],
  ],
};

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound only after a gesture.
for (const gesture of ["click", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (!("AudioContext" in window)) return;
      audio ??= new AudioContext();
      audio.resume().catch(() => {});
    },
    true,
  );
}

/** @param {string} name */
export function sound(name) {
  if (!store.me.settings.sound || audio?.state !== "running") return;
  for (const [hertz, delay, length] of TUNES[name] ?? []) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.14, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

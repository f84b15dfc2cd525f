// The table's sounds. All are synthesised, so there is nothing to download.

import { store } from "../store.js";

/** @typedef {[seconds: number, level: number][]} Envelope */

const RATE = 22050;
const DRAWING_MS = 60;
// The string's period in samples. With the half sample that averaging adds, its pitch is nearly the A below
// middle C.
const PERIOD = 100;

/** @param {number} value @param {number} [spread] */
const jitter = (value, spread = 0.12) => value * (1 + spread * (2 * Math.random() - 1));

/**
 * Returns a function that generates an audio buffer on first use, and reuses it afterwards.
 * @param {number} length @param {(samples: Float32Array) => void} fill
 */
function recording(length, fill) {
  /** @type {AudioBuffer | undefined} */
  let buffer;
  return () => {
    if (!buffer) {
      buffer = new AudioBuffer({ sampleRate: RATE, length });
      fill(buffer.getChannelData(0));
    }
    return buffer;
  };
}

const noise = recording(RATE / 3, (samples) => {
  for (let i = 0, end = samples.length; i < end; i++) samples[i] = 2 * Math.random() - 1;
});

// A plucked string, by the Karplus-Strong method: a noisy pulse is averaged with itself once every period.
// Other notes replay it at other speeds.
const string = recording(RATE * 1.4, (samples) => {
  for (let i = 0; i <= PERIOD; i++)
    samples[i] = Math.min(i / 20, (PERIOD - i) / 80) - 0.5 + 0.3 * (Math.random() - 0.5);
  for (let i = PERIOD + 1, end = samples.length; i < end; i++)
    samples[i] = 0.495 * ((samples[i - PERIOD] ?? 0) + (samples[i - PERIOD - 1] ?? 0));
});

/** @type {BaseAudioContext} */
let output;
let now = 0;

/** @param {AudioBufferSourceNode} source @param {BiquadFilterOptions} filter @param {Envelope} envelope @param {number} [from] */
function shape(source, filter, envelope, from = 0) {
  const [band, volume] = [new BiquadFilterNode(output, filter), new GainNode(output, { gain: 0 })];
  const times = envelope.map(([at]) => now + at);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  volume.gain.setValueAtTime(0, start);
  for (const [at, level] of envelope.slice(1)) volume.gain.linearRampToValueAtTime(level, now + at);
  source.connect(band).connect(volume).connect(output.destination);
  source.start(start, from);
  source.stop(end);
  return band;
}

/** @param {number} frequency @param {number} Q @param {Envelope} envelope */
function hiss(frequency, Q, envelope) {
  const source = new AudioBufferSourceNode(output, { buffer: noise(), loop: true });
  return shape(source, { type: "bandpass", frequency, Q }, envelope, Math.random() / 4);
}

/** @param {number} at @param {number} level @param {number} length @returns {Envelope} */
const struck = (at, level, length) => [
  [at, 0],
  [at + 0.001, level],
  [at + length / 4, level / 3],
  [at + length, 0],
];

/** @param {number} at @param {number} hertz @param {number} level @param {number} length @param {number} [Q] */
const tap = (at, hertz, level, length, Q = 1) => hiss(hertz, Q, struck(at, level, length));

/**
 * Plays a plucked note, which is damped after `length` seconds.
 * @param {number} at @param {number} semitones the pitch above the A below middle C @param {number} level @param {number} length @param {number} [brightness] the low-pass filter's cutoff, in hertz
 */
function pluck(at, semitones, level, length, brightness = 2600) {
  const source = new AudioBufferSourceNode(output, { buffer: string(), playbackRate: 2 ** (semitones / 12) });
  shape(source, { frequency: brightness, Q: -3 }, struck(at, level, length));
}

/**
 * Plays a knock on the table. A very short pluck imitates the ring of the wood.
 * @param {number} at @param {number} semitones @param {number} level
 */
function knock(at, semitones, level) {
  pluck(at, semitones, level, 0.07, 900);
  tap(at, 820, level * 2.4, 0.045, 3);
}

/** @param {number} at @param {number[]} chord @param {number} gap @param {number} level @param {number} length */
function strum(at, chord, gap, level, length) {
  for (const [index, note] of chord.entries()) pluck(at + index * gap, note, level, length);
}

const E_MAJOR = [-5, 2, 7, 11, 14, 19];
// The chord keeps the open top string, as a flamenco guitarist plays it.
const F_MAJOR = [-4, 3, 8, 12, 15, 19];

/** @type {Record<string, () => unknown>} */
const SOUNDS = {
  card() {
    tap(0, jitter(2800), jitter(0.5), 0.035, 0.7);
    tap(0.006, jitter(520), jitter(0.8), 0.08);
  },
  deal: () =>
    hiss(jitter(3600), 0.9, [
      [0, 0],
      [0.018, jitter(0.17)],
      [0.03, 0.05],
      [0.06, 0],
    ]),
  shuffle() {
    const flicks = Array.from({ length: 26 }, (_, index) => {
      const part = index / 26;
      return struck(
        0.46 * part ** 0.85 + 0.003 * Math.random(),
        jitter(0.2 + 0.7 * part * (1 - part), 0.3),
        0.011,
      );
    });
    hiss(2600, 0.6, flicks.flat());
    hiss(700, 0.8, flicks.flat());
    tap(0.53, 480, 0.7, 0.08);
  },
  pass() {
    knock(0, jitter(-2), 0.5);
    knock(0.14, jitter(-3), 0.42);
  },
  suit() {
    const sweep = hiss(900, 1.2, [
      [0, 0],
      [0.2, 0.2],
      [0.32, 0],
    ]);
    sweep.frequency.setValueAtTime(900, now).exponentialRampToValueAtTime(4500, now + 0.3);
    strum(0.26, [14, 19], 0.05, 0.24, 0.7);
  },
  chips() {
    for (const at of [0, jitter(0.055), jitter(0.1), jitter(0.135, 0.05)])
      tap(at, jitter(3700), 0.95 - 3 * at, 0.04, 7);
  },
  count: () => tap(0, 2400, 0.3, 0.018, 3),
  turn() {
    pluck(0.25, 14, 0.24, 0.5, 1500);
    pluck(0.38, 19, 0.26, 0.7, 1500);
  },
  wrong() {
    pluck(0, -9, 0.5, 0.16, 450);
    tap(0, 340, 0.9, 0.1);
  },
  round: () => strum(0.3, [12, 7, 3, 0], 0.1, 0.27, 0.9),
  win() {
    strum(0.3, E_MAJOR, 0.012, 0.2, 0.25);
    strum(0.5, F_MAJOR, 0.012, 0.2, 0.25);
    strum(0.72, E_MAJOR, 0.028, 0.22, 1.3);
  },
};

/** @param {BaseAudioContext} context @param {string} name */
export function perform(context, name) {
  output = context;
  // Schedule slightly ahead, or the attack would be over before the audio hardware received it.
  now = context.currentTime + 0.01;
  SOUNDS[name]?.();
}

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound only after a user's gesture. `pointerup` is included because a drag fires no click.
for (const gesture of ["click", "pointerup", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (!("AudioContext" in window)) return;
      if (!audio) for (const make of [noise, string]) setTimeout(make);
      audio ??= new AudioContext();
      audio.resume().catch(() => {});
    },
    true,
  );
}

/**
 * Plays a sound. Building one takes a slow phone several milliseconds, so that waits until the move that
 * causes it has been drawn.
 * @param {string} name @param {number} [delay] in seconds
 */
export function sound(name, delay = 0) {
  const context = audio;
  if (!store.me.settings.sound || context?.state !== "running") return;
  setTimeout(() => perform(context, name), Math.max(DRAWING_MS, 1000 * delay));
}

// Waiting for something that may never answer.

const BRIEF_MS = 2000;

/**
 * Resolves to what `promise` gives, or to `otherwise` if it fails or takes too long.
 * @template T @template [Otherwise=undefined]
 * @param {number} ms @param {Promise<T>} promise @param {Otherwise} [otherwise] @returns {Promise<T | Otherwise>}
 */
export const within = (ms, promise, otherwise) =>
  Promise.race([promise.catch(() => otherwise), new Promise((giveUp) => setTimeout(giveUp, ms, otherwise))]);

/** Waits for as long as a screen can be kept waiting. @param {Promise<unknown>} promise */
export const briefly = (promise) => within(BRIEF_MS, promise);

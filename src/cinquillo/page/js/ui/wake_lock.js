// Keeping the screen lit, where the browser can: plain http cannot.

/** @param {AbortSignal} signal */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock = null;
  async function request() {
    if (document.hidden || (lock && !lock.released)) return;
    const granted = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted || (lock && !lock.released)) granted?.release();
    else lock = granted;
  }
  // Safari refuses unless there has just been a tap, so each one is another chance.
  for (const event of ["visibilitychange", "click", "keydown"])
    document.addEventListener(event, request, { signal });
  signal.addEventListener("abort", () => lock?.release());
  request();
}

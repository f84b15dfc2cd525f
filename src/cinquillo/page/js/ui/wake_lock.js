// Keeps the screen from sleeping, where the browser allows it. Wake locks are not available over plain http.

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
  // Safari grants a wake lock only just after a tap, so ask again on each one.
  for (const event of ["visibilitychange", "click", "keydown"])
    document.addEventListener(event, request, { signal });
  signal.addEventListener("abort", () => lock?.release());
  request();
}

"""The longest frames of a round on a phone's screen, with the processor slowed four times.

    python -m benchmarks.frames [SLOWDOWN]

Exits with 1 if more than five frames during play take over 50 ms.
"""

import sys
import tempfile
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from drivers import pages
from drivers.process import Process

ROUNDS = 2
TARGET_MS = 50
MOST_SLOW = 5
# The page plays by itself, so that no driver takes the processor. A frame is the time between two animation
# callbacks. A move's work can lie on both sides of one, so the browser's own count of long frames, which
# takes the script with the drawing that follows it, is given too.
_PLAY = """(rounds) => new Promise((done) => {
  const frames = { play: [], deal: [], result: [] };
  const long = { play: 0, deal: 0, result: 0 };
  let phase = "deal";
  new PerformanceObserver((list) => (long[phase] += list.getEntries().length)).observe({
    type: "long-animation-frame",
  });
  const find = (selector) => document.querySelector(selector);
  // Live lists, since a search in every frame would itself be slowed.
  const live = (name) => document.getElementsByClassName(name);
  const [result, laid, felt] = ["result", "laid", "felt"].map(live);
  let [last, acted, was, since] = [performance.now(), "", "", 0];
  function frame() {
    const now = performance.now();
    phase = result[0] ? "result" : laid[0] ? "play" : "deal";
    frames[phase].push(now - last);
    const at = phase + felt[0].dataset.step;
    if (at !== was) [was, since] = [at, now];
    if (acted !== at && now - since > (phase === "play" ? 500 : 2000)) {
      acted = at;
      if (phase === "result" && --rounds === 0) return done([frames, long]);
      setTimeout(() => find(phase === "result" ? ".result .primary" : ".hand .playable")?.click());
    }
    last = now;
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
})"""


def main(slowdown: float = 4) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        settings = {"pace": "fast", "level": "easy", "house": {"target": 500}}
        page = pages.visit(pages.launch(playwright), server.url, (390, 844), settings=settings)
        pages.press(page, "Play")
        page.wait_for_selector(".hand .card")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        frames, long = page.evaluate(_PLAY, ROUNDS)
    for phase, times in frames.items():
        slow = sum(time > TARGET_MS for time in times)
        p99 = quantiles(times, n=100)[-1]
        print(
            f"{phase:8}{len(times):6} frames, p99 {p99:4.0f} ms, longest {max(times):4.0f} ms, "
            f"{slow} over, {long[phase]} long by the browser's count"
        )
    sys.exit(sum(time > TARGET_MS for time in frames["play"]) > MOST_SLOW)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:2]))

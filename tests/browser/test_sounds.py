"""Nobody listens in a test, so each sound is rendered and measured."""

from cinquillo.web.page import STATIC
from drivers.site import file_host

SECONDS = {"card": 0.1, "deal": 0.1, "count": 0.05, "chips": 0.25, "pass": 0.3, "wrong": 0.2, "shuffle": 0.7}
SECONDS |= {"suit": 1.1, "turn": 1.1, "round": 1.6, "win": 2.2}
RENDER = """async (name) => {
  const { perform } = await import("./ui/sounds.js");
  const context = new OfflineAudioContext(1, 3 * 24000, 24000);
  perform(context, name);
  const levels = (await context.startRendering()).getChannelData(0).map(Math.abs);
  const heard = (level) => level > 0.001;
  const peak = levels.reduce((most, level) => Math.max(most, level));
  return [levels.findIndex(heard) / 24000, levels.findLastIndex(heard) / 24000, peak];
}"""


def test_each_sound_is_heard_without_clipping_and_ends(chromium):
    with file_host(STATIC) as host, chromium.new_context() as context:
        page = context.new_page()
        page.goto(host.url + "js/store.js")
        for name, seconds in SECONDS.items():
            start, end, peak = page.evaluate(RENDER, name)
            assert 0 < start < end <= seconds and 0.02 < peak < 1, name

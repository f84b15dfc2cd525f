"""The oldest browsers that the page claims, and the voices that phones have. All are stand-ins."""

import re

import pytest
from playwright.sync_api import expect

from drivers import pages
from tests.servers import Device

pytestmark = pytest.mark.plain

LACKING = "{{ const real = CSS.supports; CSS.supports = (test) => !/{}/.test(test) && real(test); }}"
CHOOSE = """async ([lang, accent, voices]) => {
  const { voice } = await pageModule("ui/speech.js");
  document.documentElement.lang = lang;
  Object.defineProperty(navigator, "languages", { value: [accent], configurable: true });
  speechSynthesis.getVoices = () =>
    voices.map(([name, lang, voiceURI = name]) => ({ name, lang, voiceURI, localService: true }));
  return voice()?.name;
}"""
JOKES = [
    ("Albert", "en-US", "com.apple.speech.synthesis.voice.Albert"),
    ("Bufón", "en-US", "com.apple.speech.synthesis.voice.Hysterical"),
]
SAFARI = [
    *JOKES,
    ("Eddy", "en-GB", "com.apple.eloquence.en-GB.Eddy"),
    ("Abuela", "es-ES", "com.apple.eloquence.es-ES.Grandma"),
    ("Karen", "en-AU", "com.apple.voice.compact.en-AU.Karen"),
    ("Daniel", "en-GB", "com.apple.voice.compact.en-GB.Daniel"),
    ("Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"),
    ("Paulina", "es-MX", "com.apple.voice.compact.es-MX.Paulina"),
    ("Mónica", "es-ES", "com.apple.voice.compact.es-ES.Monica"),
]


def as_safari_15(page):
    """Misspells what Safari 15 and Chrome 105 lack, so that Chromium drops it as they do."""

    def misspell(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub(r"(cq[wh]|dvh|container)\b", r"\1x", response.text()))

    page.route("**/*.css", misspell)
    page.add_init_script(LACKING.format("cqw|dvh"))
    page.reload()


def test_without_container_units_the_lobby_keeps_its_sizes(server, visit):
    def sizes():
        page.wait_for_selector(".chair .portrait")
        parts = (".small-table", ".chair .portrait", ".game-chosen", ".lobby")
        boxes = [page.locator(part).first.bounding_box() for part in parts]
        return [box[side] for box in boxes for side in ("width", "height")]

    me = Device(server.url)
    me.open(shared=True, name="Ana")
    page = pages.page_of(visit, server, me, f"t/{me.table}")
    modern = sizes()
    as_safari_15(page)
    assert sizes() == pytest.approx(modern, rel=0.1)


def test_a_browser_without_has_is_told_that_it_is_too_old(server, visit):
    page = visit(server.url)
    page.add_init_script(LACKING.format(":has"))
    page.reload()
    expect(page.locator("main")).to_contain_text("too old")


def test_the_voice_is_the_best_one_and_never_a_joke(server, visit):
    page = visit(server.url)
    for lang, accent, voices, wanted in [
        ("en", "en-US", SAFARI, "Samantha"),
        ("en", "en-GB", SAFARI, "Daniel"),
        ("es", "ca-ES", SAFARI, "Mónica"),
        ("es", "es-MX", SAFARI, "Paulina"),
        ("es", "es-ES", [*SAFARI, ("Jorge", "es-ES", "com.apple.voice.enhanced.es-ES.Jorge")], "Jorge"),
        ("en", "en-US", JOKES, None),
        ("es", "es-ES", SAFARI[:4], "Abuela"),  # A robotic voice is better than none.
        # Chrome on a Mac gives translated names and no ids, and Android writes its tags with a low line.
        ("en", "es-ES", [("Burbujas", "en-US"), ("Samantha", "en-US")], "Samantha"),
        ("es", "es-US", [("España", "es_ES"), ("Estados Unidos", "es_US")], "Estados Unidos"),
    ]:
        assert page.evaluate(CHOOSE, [lang, accent, voices]) == wanted

"""Each language in the page; and a made-up one, which is one more file in a copy of the package."""

import json
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import cinquillo
from cinquillo.game.presets import PRESETS
from cinquillo.locales import LANGUAGES, Catalogue
from cinquillo.locales.catalogue import texts
from drivers.device import family
from drivers.pages import PHONE, new_page, page_of, press
from drivers.process import ENGLISH, Process, run
from drivers.site import ROOT
from tests.browser.scenes import alone
from tests.browser.test_layout import Look, faults_of, staging_page

pytestmark = pytest.mark.plain

MADE_UP = {
    "language": "Qaa",
    "language.in_english": "Madeup",
    "home.tagline": "Zib & zab",
    "home.play": "Zork",
    "card.name": "{suit} {rank}",
    "of.spanish.o": "blingo",
    "with_suit.5": "fump",
    "terminal.saved": "Snoz.",
    "command.quit": "zoom",
    "typed.5": "fump",
    "typed.oros": "bling",
    "typed.de": "-o",
}
_APP = """import json; from scripts.app.site import worded_files
print(json.dumps({path: data.decode() for path, data in worded_files("", "qaa").items()}))"""
_WORDS = """async (lang) => {
  const { backend } = await pageModule("backend/index.js");
  const { dateIn, listOf, locale, percent, useLanguage, when } = await pageModule("ui/words.js");
  useLanguage(lang, await backend.texts(lang));
  const date = new Date(2027, 0, 31, 19, 5);
  return [
    ...["day", "month", "month_year", "weekday"].map((form) => dateIn(date, form)),
    when(date.getTime(), "numeric"),
    listOf(["A"]), listOf(["A", "B", "C"]), listOf(["4", "6"], "disjunction"),
    percent(0.25), (1.5).toLocaleString(locale()),
  ].join("|");
}"""
_VOICE = """async ([lang, voices]) => {
  const { voice } = await pageModule("ui/speech.js");
  document.documentElement.lang = lang;
  speechSynthesis.getVoices = () => voices.map((lang) => ({ lang, localService: true }));
  return voice()?.lang;
}"""


def test_a_language_is_one_file(tmp_path, visit):
    copy = shutil.copytree(Path(cinquillo.__file__).parent, tmp_path / "src/cinquillo")
    (copy / "locales/qaa.json").write_text(json.dumps(texts("en") | MADE_UP))
    there = {"PYTHONPATH": str(copy.parent), "LANGUAGE": "qaa_ES"}

    typed = run("terminal", "--seed", 2, "--data-dir", tmp_path, input="blingo fump\nzoom\n", **there).stdout
    assert "You play the blingo fump." in typed
    assert typed.endswith("Snoz.\n")

    with Process(tmp_path, env=ENGLISH | there) as server:
        preview = httpx.get(server.url, headers={"accept-language": "de, qaa-ES;q=0.8"}, trust_env=False)
        assert 'og:description" content="Zib &amp; zab. ' in preview.text
        page = visit(server.url, locale="qaa-ES")
        expect(page.locator(".language :checked")).to_have_text("Qaa")
        press(page, "Zork")
        expect(page.locator('.hand [aria-label^="blingo "], .hand [aria-label^="of "]').first).to_be_visible()
        page.context.close()

    built = subprocess.run([sys.executable, "-c", _APP], cwd=ROOT, env=ENGLISH | there, capture_output=True)
    files = json.loads(built.stdout)
    assert json.loads(files["locales/qaa.json"])["home.play"] == "Zork"
    assert json.loads(files["manifest.webmanifest"])["description"] == "Zib & zab"
    assert '<html lang="qaa">' in files["index.html"]


def test_dates_lists_numbers_and_voices_are_the_languages_own(server, visit):
    page = visit(server.url, locale="eu-ES")
    expect(page.get_by_text(Catalogue("eu")("home.tagline"))).to_be_visible()
    assert {lang: page.evaluate(_WORDS, lang).replace("\xa0", " ") for lang in ("gl", "eu", "es")} == {
        "gl": "31 de xaneiro|xaneiro|xaneiro de 2027|D|31 xan. 2027, 19:05|A|A, B e C|4 ou 6|25 %|1,5",
        "eu": "urtarrilaren 31|urtarrila|urtarrila, 2027|I|2027 urt. 31, 19:05|A|A, B eta C|4 edo 6|% 25|1,5",
        "es": "31 de enero|enero|enero de 2027|D|31 ene 2027, 19:05|A|A, B y C|4 o 6|25 %|1,5",
    }
    voices = ["", "est-EST", "es-ES", "pt-PT", "glg-ESP"]
    assert [page.evaluate(_VOICE, [lang, voices]) for lang in ("es", "gl", "eu")] == [
        "es-ES",
        "glg-ESP",
        None,
    ]
    assert page.evaluate(_VOICE, ["eu", [*voices, "eu_ES"]]) == "eu_ES"


def test_a_page_that_cannot_start_says_so_in_the_first_language_that_there_is(server, visit):
    page = visit(server.url)
    page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['de', 'gl-ES', 'es'] })")
    page.route("**/api/me", lambda route: route.abort())
    page.reload()
    expect(page.locator(".notice p")).to_contain_text("Sen conexión")


def test_a_table_fits_a_phone_in_every_language(house, server, visit):
    scenes = {
        "six": alone(house, "first turn", "parejas", players=6),
        "auction": alone(house, "last lot", "pujas"),
        "lesson": alone(house, lambda state: state.you.lesson and state.step > 12, kind="tutorial"),
        "result": alone(house, "result", "fantan"),
    }
    for seat in (1, 3):
        scenes[f"top bid {seat}"] = bidding = deepcopy(scenes["auction"])
        bidding["match"]["auction"] |= {"top_bidder": seat, "bid": 12, "bidders": [0, seat]}
    page = staging_page(server, visit)
    for lang in LANGUAGES:
        page.evaluate(_WORDS, lang)
        assert faults_of(page, scenes, looks=[Look(PHONE)]) == {}, lang


def test_no_games_name_is_broken_in_the_lobby_of_a_small_phone(server, visit):
    (host,) = family(server.url, "Ana")
    page = page_of(visit, server, host, f"t/{host.table}")
    words = {word for lang in LANGUAGES for game in PRESETS for word in texts(lang)[f"game.{game}"].split()}
    broken = """(name, words) => words.filter((word) => {
      name.style.fontFamily = "DejaVu Serif"; // as wide as a system's font gets
      name.textContent = word;
      const range = new Range();
      range.selectNodeContents(name);
      return range.getClientRects().length > 1 && !word.includes("-");
    })"""
    assert page.locator(".game-chosen strong").evaluate(broken, sorted(words)) == []


def test_another_tab_follows_a_change_of_language(server, visit):
    page = visit(server.url)
    other = new_page(page.context)
    other.goto(server.url)
    expect(other.locator(".new-match")).to_have_text("Play")
    page.locator(".language").select_option("es")
    expect(other.locator(".new-match")).to_have_text("Jugar")
    expect(other.locator("html")).to_have_attribute("lang", "es")

import re
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given

import cinquillo
from cinquillo import Rules
from cinquillo.bots import LEVELS
from cinquillo.game.cards import DECKS
from cinquillo.game.notation import read_card
from cinquillo.game.presets import PRESETS
from cinquillo.locales import LANGUAGES, Catalogue, system_language
from cinquillo.locales.catalogue import texts
from cinquillo.locales.rulebook import describe
from cinquillo.protocol.fields import AVATARS, CUSTOM, PACES, PHRASES, REACTIONS
from tests.games import any_rules

SOURCE = Path(cinquillo.__file__).parent
TEXTS = {lang: texts(lang) for lang in LANGUAGES}


def placeholders(texts):
    return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in texts.items()}


@pytest.mark.parametrize("lang", ["ca", "es"])
def test_every_catalogue_has_every_key_and_placeholder(lang):
    assert placeholders(TEXTS[lang]) == placeholders(TEXTS["en"])
    assert all(text.strip() for text in TEXTS[lang].values())


def test_every_key_that_the_code_names_has_a_text():
    paths = [path for kind in ("py", "js") for path in SOURCE.rglob(f"*.{kind}")]
    code = "".join(path.read_text("utf-8") for path in paths if "envs" not in path.parts)  # only in English
    keys = set(re.findall(r'\b(?:t|say|openDialog|confirmFirst)\(\s*"([a-z_.]+)"', code))
    refusals = re.findall(
        r'\b(?:Refusal|StoreError|IllegalMove|UnreadableMove|InvalidRules)\(\s*"(\w+)"', code
    )
    keys |= {f"error.{name}" for name in refusals}
    named = {
        "game": PRESETS,
        "level": (*LEVELS, CUSTOM),
        "pace": PACES,
        "avatar": AVATARS,
        "phrase": PHRASES + REACTIONS,
    }
    keys |= {f"{kind}.{name}" for kind, names in named.items() for name in names}
    keys |= {f"game.{name}.line" for name in PRESETS}
    assert len(keys) > 250
    assert keys - set(TEXTS["en"]) == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_card_can_be_typed_by_the_name_it_is_shown_with(lang):
    for deck in DECKS.values():
        assert tuple(read_card(deck, Catalogue(lang).the_card(card)) for card in deck.cards) == deck.cards


@given(any_rules())
def test_any_rules_are_described_in_every_language(rules):
    for lang in LANGUAGES:
        text = " ".join(describe(rules, Catalogue(lang)))
        assert "None" not in text
        assert str(rules.rounds or rules.target) in text


def test_the_description_follows_the_house_rules():
    def told(game, **house):
        return " ".join(describe(Rules.preset(game, **house), Catalogue("en")))

    assert "holds the 5 of coins starts" in told("classic")
    assert "holds the jack of coins starts" in told("classic", anchor=10)
    assert "leads any card" in told("classic", anchor="leader")
    assert "draw a card" in told("classic", players=2)
    assert "draw a card" not in told("classic", players=2, hand_size="all")
    assert "losing team also loses" in told("parejas", losers_pay=True)
    assert "also loses" not in told("parejas")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_only_the_rules_give_the_swear_word(lang):
    assert [key for key, text in TEXTS[lang].items() if "cabr" in text.lower()] == ["game.cabron.note"]


@pytest.mark.parametrize(("named", "lang"), [("es_MX.UTF-8", "es"), ("ca:es", "ca"), ("de_DE", "en")])
def test_the_terminal_speaks_the_systems_language(monkeypatch, named, lang):
    monkeypatch.setenv("LANGUAGE", named)
    assert system_language() == lang

"""Cards typed in a catalogue's words: read rightly or refused, never misread."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo.game.cards import DECKS
from cinquillo.game.errors import GameError
from cinquillo.game.notation import read_rank, read_suit
from cinquillo.locales import LANGUAGES, Catalogue, typed
from cinquillo.locales.typed import entries, read_command, read_move, reworded, synonyms
from tests.game import test_card_lists as lists
from tests.game import test_notation as moves

SPANISH, FRENCH = DECKS["spanish40"], DECKS["french52"]
MOVES = [
    (
        SPANISH,
        "5o",
        "o cinco de ouros|5 OUROS|bosteko urrea|Urreko bostekoa|5eko urrea|urreko 5a|o 5|o cinco",
    ),
    (SPANISH, "10c", "a sota de copas|txanka kopa|kopako txanka|sota kopa|kopetako txanka"),
    (SPANISH, "11e", "cabalo de espadas|zaldun ezpata|ezpatako zalduna|zaldiko ezpata|ezpatazko zaldia"),
    (SPANISH, "1b", "O ÁS DE BASTOS|o a\u0301s de bastos|bateko bastoia|bastoiko batekoarekin|bateko egurra"),
    (SPANISH, "pass", "paso egin|Paso egiten dut."),
    (SPANISH, "bid 3", "poxo 3|eskaini 3"),
    (FRENCH, "Qh", "a raíña de corazóns|raina de corazons|erregina bihotza|bihotzeko erregina"),
    (FRENCH, "Jc", "xota de trevos|txanka hirusta"),
]
LISTS = {
    "o 3, o 4 e o 6 de ouros": "3o 4o 6o",
    "3, 4 e 6 de ouros": "3o 4o 6o",
    "5 de bastos, ás, sota e rei de copas": "5b 1c 10c 12c",
    "teño un dous de ouros e unha sota de copas": "2o 10c",
    "de ouros o 3 e o 4, de copas a sota": "3o 4o 10c",
    "do 6 á sota de copas, do 1 ao 2 de ouros": "6c 7c 10c 1o 2o",
    "bosteko urrea, seiko kopa eta errege ezpata": "5o 6c 12e",
    "urreko hirukoa eta laukoa, kopako zalduna": "3o 4o 11c",
    "hirukotik bostekora urreak": "3o 4o 5o",
    "Urreak: 3tik 5era\nKopak: txanka": "3o 4o 5o 10c",
}
# The words that a language shares with a code or with another language, as "o" is "the" and oros.
SHARED = {"gl": {"o", "e"}}


def read_cards(deck, text, lang="es"):
    return typed.read_cards(deck, text, lang)


@pytest.mark.parametrize(("deck", "move", "spellings"), MOVES, ids=[move for _, move, _ in MOVES])
def test_a_move_is_read_in_galician_and_basque(deck, move, spellings):
    assert {text: read_move(deck, text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), move
    )


def test_a_list_is_read_in_galician_and_basque():
    assert {text: " ".join(read_cards(SPANISH, text)) for text in LISTS} == LISTS


@pytest.mark.parametrize(
    ("deck", "text", "code"),
    [
        (SPANISH, "3 e 4 de ouros", "ambiguous_cards"),
        (SPANISH, "copas: 3 e o 4", "ambiguous_cards"),
        (SPANISH, "1 c, 3, 4 e 6 de ouros", "ambiguous_cards"),
        (SPANISH, "do 5 a sota de copas", "ambiguous_cards"),
        (FRENCH, "a dama de picas", "ambiguous_cards"),
        (FRENCH, "bihotzak 10K", "ambiguous_cards"),
        (SPANISH, "bosteko ouros", "unreadable_cards"),
        (SPANISH, "zortziko urrea", "not_in_deck"),
    ],
)
def test_a_refusal_names_the_cause_and_quotes_what_was_typed(deck, text, code):
    with pytest.raises(GameError) as refused:
        read_cards(deck, text)
    assert refused.value.code == code
    assert refused.value.params["text"] == ("8o" if code == "not_in_deck" else repr(text))


@pytest.mark.parametrize(
    ("deck", "text", "fault"),
    [
        (SPANISH, "1 de oros, 2 de oros, 3 de oros, 4 de oros, 7 de Sables, 5b", "Sables"),
        (SPANISH, "4deoros 7deorros 5b", "7deorros"),
        (SPANISH, "o cinco de ouros e o cabayo de copas", "cabayo"),
        (SPANISH, "urreak 7ra arte", "urreak 7ra arte"),
        (SPANISH, "kopako errege bat", "bat"),
        (SPANISH, "4o 50 6o", "50"),
        (SPANISH, "5o 🍷", "🍷"),
        (SPANISH, "3 4 de copaas", "copaas"),
        (SPANISH, "dose de oros", "dose"),
        (SPANISH, "1 de oros, 2 de oros, 3 de oros, 4 de oros, 3o-7c 5b", "3o-7c 5b"),
        (FRENCH, "5 of jhearts", "jhearts"),
        (FRENCH, "bosteko bastoia", "bastoia"),
    ],
)
def test_an_unreadable_list_quotes_the_part_at_fault(deck, text, fault):
    with pytest.raises(GameError) as refused:
        read_cards(deck, text)
    assert (refused.value.code, refused.value.params["text"]) == ("unreadable_cards", repr(fault))


@pytest.mark.parametrize(
    ("text", "cards"),
    {
        "4deoros 7deoros": "4o 7o",
        "4deoros7decopas": "4o 7c",
        "del3al5deoros, SotaDeCopas": "3o 4o 5o 10c",
        "sotayreydebastos": "10b 12b",
        "4doros 5 decopas asde bastos": "4o 5c 1b",
        "los 4 y 7 de esp, 5 cop, 3_de_bas": "4e 7e 5c 3b",
    }.items(),
)
def test_words_may_be_run_together_or_cut_short(text, cards):
    assert read_cards(SPANISH, text) == cards.split()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_card_can_be_typed_without_its_spaces(lang):
    for deck in (DECKS["spanish48"], FRENCH):
        names = [re.sub("[ ’]", "", Catalogue(lang).card(card)) for card in deck.cards]
        assert tuple(read_move(deck, name) for name in names) == deck.cards
        assert tuple(read_cards(deck, ", ".join(names))) == deck.cards


def test_a_slip_of_one_letter_in_a_suit_never_gives_other_cards():
    for deck, suit in [(SPANISH, "oros"), (SPANISH, "espadas"), (FRENCH, "picas"), (FRENCH, "spades")]:
        meant = read_cards(deck, f"3 4 de {suit}")
        for place, letter, dropped in product(range(len(suit) + 1), "adeijkoqsuy", (0, 1)):
            with suppress(GameError):
                assert read_cards(deck, f"3 4 de {suit[:place]}{letter}{suit[place + dropped :]}") == meant


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_card_can_be_typed_by_the_name_it_is_shown_with(lang):
    say = Catalogue(lang)
    for deck in DECKS.values():
        assert tuple(read_move(deck, say.the_card(card)) for card in deck.cards) == deck.cards
        assert tuple(read_cards(deck, ", ".join(map(say.card, deck.cards)))) == deck.cards


def test_what_the_rulebook_reads_is_read_the_same():
    for deck, spellings in ((SPANISH, moves.SPANISH), (FRENCH, moves.FRENCH)):
        assert all(read_move(deck, text) == move for move, texts in spellings.items() for text in texts)
    for deck, texts in lists.READ.items():
        assert {text: " ".join(read_cards(deck, text)) for text in texts} == texts
    for deck, hand, random in islice(lists.hands(3), 200):
        assert read_cards(deck, text := lists.write(deck, hand, random, common=True)) == hand, text


def test_a_hand_in_any_style_is_read_or_refused_and_never_taken_for_another(monkeypatch):
    galician = {
        "spanish": "sota cabalo rei ouros copas espadas bastos",
        "french": "xota raíña rei diamantes corazóns picas trevos",
    }
    basque = {
        "spanish": "txanka zalduna erregea urreak kopak ezpatak bastoiak",
        "french": "txanka erregina erregea diamanteak bihotzak pikak hirustak",
    }
    counting = "bateko biko hiruko lauko bosteko seiko zazpiko zortziko bederatziko hamarreko"
    languages = [
        ("de ", "e", "ao", "ás dous tres catro cinco seis sete oito nove dez", galician),
        ("", "eta", "-", counting, basque),
    ]
    monkeypatch.setattr(lists, "LANGUAGES", languages)
    read = 0
    for deck, hand, random in islice(lists.hands(4), 300):
        text = lists.write(deck, hand, random, common=False)
        if re.search(r"(?i)\b(e|eta) as\b", text) and "As" in hand:
            continue  # the code of the ace of spades, where anyone would read "and the ace"
        try:
            assert read_cards(deck, text, "gl") == hand, text
            read += 1
        except GameError as error:
            assert error.code in ("ambiguous_cards", "unreadable_cards"), text
    assert read > 150


def test_codes_alone_are_in_the_readers_language():
    assert read_cards(SPANISH, "c 3 e 4", "es") == ["3c", "4e"]
    with pytest.raises(GameError, match="two ways"):
        read_cards(SPANISH, "c 3 e 4", "gl")
    assert read_cards(SPANISH, "3c 4e 5o", "gl") == ["3c", "4e", "5o"]


@pytest.mark.parametrize(
    ("text", "cards"),
    {
        "de 5 a sota de copas": "5c 6c 7c 10c",
        "espadas: 6 a sota": "6e 7e 10e",
        "copas 5 6, o 3 4": "5c 6c 3o 4o",
        "rey de o 3 de espadas": "12o 3e",
    }.items(),
)
def test_galician_words_do_not_spoil_a_list_that_release_1_read(text, cards):
    for lang in ("en", "es", "ca"):
        assert read_cards(SPANISH, text, lang) == cards.split()
    with pytest.raises(GameError, match="two ways"):
        read_cards(SPANISH, text, "gl")


def clashes():
    """Words that are one card to the rulebook or to a language, and something else to another."""
    found = set()
    for deck in (SPANISH, FRENCH):
        senses = defaultdict(set)
        for lang in LANGUAGES:
            for word, meaning in [*synonyms(lang).items(), *(each[::-1] for each in entries(lang))]:
                if word.isalpha() and word not in SHARED.get(lang, ()):
                    meant = meaning.split()[-1]
                    own, ours = (read_rank(deck, each) or read_suit(deck, each) for each in (word, meant))
                    senses[word] |= {own, ours or (own and meant)} - {None}
        found |= {word for word, meanings in senses.items() if len(meanings) > 1}
    return found


def test_no_word_is_two_different_cards():
    assert clashes() == set()


def test_a_word_that_two_languages_took_for_different_cards_would_be_refused(monkeypatch):
    monkeypatch.setitem(synonyms("gl"), "zaldun", "rey")
    monkeypatch.setitem(synonyms("gl"), "tres", "4")
    assert clashes() == {"zaldun", "tres"}
    for text in ("zaldun copas", "tres de copas"):
        with pytest.raises(GameError, match="two ways"):
            read_move(SPANISH, text)
    assert reworded("zaldun") == "zaldun"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_synonym_stands_for_a_word_that_the_rulebook_reads(lang):
    uses = ["{}", "{} 3", "{} 7 copas", "5 {} 7 copas", "{} copas", "{} picas", "7 {}"]

    def is_read(text):
        for deck in (DECKS["spanish48"], FRENCH):
            for read in (typed.notation.read_move, typed.card_lists.read_cards):
                try:
                    return read(deck, text)
                except GameError:
                    continue
        return None

    assert [word for word, _ in entries(lang) if not any(is_read(use.format(word)) for use in uses)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_terminals_help_names_words_that_it_takes(lang):
    named = Catalogue(lang)("terminal.help", code="", name="").rpartition(":")[2].rstrip(".").split(",")
    assert list(map(read_command, named)) == ["hint", "undo", "rules", "help", "quit"]
    assert all(read_command(word) == name for name, word in entries(lang, "command."))


@given(st.lists(st.sampled_from([*list(synonyms("eu"))[::40], *synonyms("gl"), *"5,-á\u0301\n"]), max_size=6))
def test_any_words_are_cards_or_a_printable_error(words):
    try:
        assert set(read_cards(SPANISH, " ".join(words))) <= set(SPANISH.cards)
    except GameError as error:
        assert str(error).isprintable()

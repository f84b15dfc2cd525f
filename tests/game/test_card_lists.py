"""Lists of cards as people type them: read rightly or refused, never misread."""

from itertools import groupby
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo.game.card_lists import read_cards
from cinquillo.game.cards import DECKS
from cinquillo.game.errors import GameError

SPANISH, FRENCH = DECKS["spanish40"], DECKS["french52"]
READ = {
    SPANISH: {
        "6 de copas, Sota de Oros; 1b": "6c 10o 1b",
        "5o 6o y as de bastos": "5o 6o 1b",
        "6-11 oros": "6o 7o 10o 11o",
        "del 4 al 6 de copas, 4 a 5 espadas,": "4c 5c 6c 4e 5e",
        "oros: 5 4, 6b-5b": "5o 4o 5b 6b",
        "oros 1 3 6 copas 2 4 7": "1o 3o 6o 2c 4c 7c",
        "3, 4 y 6 de oros": "3o 4o 6o",
        "6 de oros, rey d copas.": "6o 12c",
        "oros 1 3, 6 de copas": "1o 3o 6c",
        "de oros el 3 y el 4, de copas la sota": "3o 4o 10c",
        "Tengo un 5 de oros y un rey de copas": "5o 12c",
        "sota de oros y de copas, 3 de bastos": "10o 10c 3b",
        "l'as d'oros, u i set d’espases, del 2 fins al 4 de bastos": "1o 1e 7e 2b 3b 4b",
        "I have a 5 of coins and an ace of cups": "5o 1c",
        "Oros: 1, 3\r\nCopas: -\r\nEspadas:\r\n- 4\r\n- rey\r\nBastos:": "1o 3o 4e 12e",
        "1. 5 de oros\n2. 6 de copas": "5o 6c",
        "• 5o\n• 3–5 copas": "5o 3c 4c 5c",
        "1-3-6 oros": "1o 3o 6o",
        "5o-7o-3c": "5o 7o 3c",
        "o3-o5 c1": "3o 4o 5o 1c",
        "3-5 oros - 5 copas": "3o 4o 5o 5c",
        "oros - 1 3 / copas - 2": "1o 3o 2c",
        "5o6o10e12b": "5o 6o 10e 12b",
        "5 o 6 e 7 c": "5o 6e 7c",
        "3 de oros e 4 de copas": "3o 4c",
        "['5o', '6c']": "5o 6c",
        "": "",
    },
    FRENCH: {
        "As Qh, ace to 2 of clubs, as de corazones, J-K ♦": "As Qh Ac 2c Ah Jd Qd Kd",
        "as y rey de corazones": "Ah Kh",
        "rey d picas, 7 d": "Ks 7d",
        "AsKd10hTc": "As Kd 10h 10c",
        "♠️ AKQ ♥️ 2 A 10": "As Ks Qs 2h Ah 10h",
        "A♤ 7❤️": "As 7h",
        "a king of spades & a two of hearts": "Ks 2h",
        "as": "As",
    },
}
AMBIGUOUS = {
    SPANISH: [
        "oros 1 3 6 copas",
        "oros 1, 3 y 6 de copas",
        "3 e 4 de copas",
        "1-3-6 oros, 2-4 copas",
        "5o - 7o",
        "un dos d'oros",
    ],
    FRENCH: [
        "4 a 6 de picas",
        "a 5 of hearts",
        "As 3 5♥",
        "As, 5 of hearts",
        "corazones 3 as 5d",
        "K d picas 9 7 corazones",
    ],
}
UNREADABLE = {
    SPANISH: [
        "5o 6",
        "oros",
        "5o copas",
        "3o-7c",
        "3o-7 5c",
        "3 oros: 1 5",
        "5 de oros, 3; 6 de copas",
        "5 de oros, 6 y 7, 2 de copas",
        "1. 5 de oros",
        "136 oros",
        "5o 🍷",
        "5 de oros 6 7, 2 de copas",
        "5 de oros y copas\n3 4 y 6 de bastos",
        "5o ٣",
        "3 al, 7 oros",
        "1-7 oros menos el 5",
        "5o " * 600,
    ],
    FRENCH: ["10-A hearts", "el as de", "5 oros"],
}


def cases(by_deck):
    return [pytest.param(deck, typed, id=typed[:40]) for deck, texts in by_deck.items() for typed in texts]


@pytest.mark.parametrize(("deck", "typed"), cases(READ))
def test_lists_of_cards_are_read_as_people_type_them(deck, typed):
    assert read_cards(deck, typed) == READ[deck][typed].split()


@pytest.mark.parametrize(("deck", "typed"), cases(AMBIGUOUS) + cases(UNREADABLE))
def test_nothing_is_guessed_or_left_out(deck, typed):
    with pytest.raises(GameError) as refused:
        read_cards(deck, typed)
    assert refused.value.code == ("ambiguous_cards" if typed in AMBIGUOUS[deck] else "unreadable_cards")


@given(st.text("0123456789 ,-ocebdalsqy:", max_size=14) | st.text())
def test_any_list_is_cards_or_a_printable_error(typed):
    for deck in DECKS.values():
        try:
            assert set(read_cards(deck, typed)) <= set(deck.cards)
        except GameError as error:
            assert str(error).isprintable()


# By language: of, and, to; the numbers from 1; then for each deck its figures and its suits.
LANGUAGES = [
    (
        "de ",
        "y",
        "al",
        "as dos tres cuatro cinco seis siete ocho nueve diez",
        {
            "spanish": "sota caballo rey oros copas espadas bastos",
            "french": "jota reina rey diamantes corazones picas tréboles",
        },
    ),
    (
        "de ",
        "i",
        "al",
        "u dos tres quatre cinc sis set vuit nou deu",
        {
            "spanish": "sota cavall rei oros copes espases bastos",
            "french": "jota dama rei diamants cors piques trèvols",
        },
    ),
    (
        "of ",
        "and",
        "to",
        "ace two three four five six seven eight nine ten",
        {
            "spanish": "jack horse king coins cups swords clubs",
            "french": "jack queen king diamonds hearts spades clubs",
        },
    ),
]


def write(deck, hand, random, *, common):
    """A hand in one person's style. An uncommon one may change its order and spelling from suit to suit."""
    of, also, to, numbers, names = random.choice(LANGUAGES)
    words = names.get(deck.family, names["spanish"]).split()
    figures, suits = words[:3], words[3:]
    ranks = dict(zip(map(str, range(1, 11)), numbers.split(), strict=True))
    courts = {"french": "JQK", "spanish": ("10", "11", "12"), "numbers": ()}[deck.family]
    ranks |= {"A": ranks["1"]} | dict(zip(courts, figures, strict=False))
    signs = ["♦️", "♥", "♠️", "♣"] if deck.family == "french" else suits

    def style():
        form = random.choice(
            ["{r} {of}{s}", "{r} {s}", "{s} {r}", "{s}: {r}"]
            + ["{r}{s}", "{s}{r}", "{s} - {r}", "{s}\n{r}"] * (not common)
        )
        spelling = random.choice([suits, signs] + [deck.suits] * (not common))
        return (
            form,
            spelling,
            "{r}{s}" not in form and "{s}{r}" not in form and spelling is suits and random.random() < 0.5,
        )

    form, spelling, in_words = style()
    within, last = random.choice(
        [(" ", " "), (", ", ", "), (",", ","), (", ", f" {also} "), ("/", "/"), (", ", " & ")]
    )
    mixed, singly, ranges = not common and random.random() < 0.5, random.random() < 0.3, random.random() < 0.3
    # Whoever changes order divides the suits at least as firmly as the ranks.
    between = random.choice(
        [", ", "; ", "\n", ". ", " / ", "\n- ", "\n• ", f" {also} "] + [" "] * (within == " " or not mixed)
    )
    groups = []
    for _, group in groupby(hand, lambda card: card if singly else card.suit):
        cards = list(group)
        form, spelling, in_words = style() if mixed else (form, spelling, in_words)
        items = [ranks[card[:-1]] if in_words else card[:-1] for card in cards]
        if ranges and len(cards) > 2 and cards[-1].position - cards[0].position == len(cards) - 1:
            items = [items[0] + random.choice(["-", f" {to} "]) + items[-1]]
        listed = last.join(filter(None, [within.join(items[:-1]), items[-1]]))
        suit = spelling[cards[0].suit]
        groups.append(form.format(r=listed, s=suit, of="d'" if also == "i" and suit[0] in "oe" else of))
    text = between.join(groups) + random.choice(["", ".", "\n"])
    return random.choice([str, str.capitalize, str.upper, str.lower][: 1 if common else 4])(text)


def hands(seed):
    random = Random(seed)
    for _ in range(900):
        deck = random.choice(list(DECKS.values()))
        yield deck, sorted(random.sample(deck.cards, random.randint(1, 20)), key=deck.cards.index), random


def test_a_hand_in_a_common_style_is_read():
    for deck, hand, random in hands(1):
        assert read_cards(deck, typed := write(deck, hand, random, common=True)) == hand, typed
        assert read_cards(deck, typed := random.choice(["", " ", ", "]).join(hand)) == hand, typed


def test_a_hand_in_any_style_is_read_or_refused_and_never_taken_for_another():
    read = 0
    for deck, hand, random in hands(2):
        typed = write(deck, hand, random, common=False)
        try:
            assert read_cards(deck, typed) == hand, typed
            read += 1
        except GameError as error:
            assert error.code in ("ambiguous_cards", "unreadable_cards"), typed
    assert read > 600

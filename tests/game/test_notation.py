import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo.game.cards import DECKS
from cinquillo.game.errors import GameError, UnreadableMove
from cinquillo.game.notation import read_move

SPANISH = {
    "5o": [
        "5O",
        " 5 o ",
        "5 oros",
        "Cinco de Oros",
        "el cinco de oros",
        "cinc d'oros",
        "\ufeff5o\r\n",
        "oros 5",
    ],
    "10c": ["sota de copas", "10 copas", "jack of cups", "SOTA DE COPES"],
    "12e": ["king of swords", "rey de espadas", "rey d espadas.", "rei d´espases", "rei d’espases"],
    "1b": ["as de bastos", "ace of clubs", "l'as de bastos"],
    "pass": ["Paso", "PASS", "passo", "¡paso!"],
    "bid 3": ["bid3", "Pujo 3", "BID  03"],
}
FRENCH = {
    "As": ["as", "AS", "as de picas", "A♠", "1s"],
    "Qh": ["qh", "queen of hearts", "reina de corazones", "Q ♥️"],
    "10c": ["10C", "ten of clubs", "diez de tréboles", "10 de treboles"],
}


@pytest.mark.parametrize(("deck", "spellings"), [("spanish40", SPANISH), ("french52", FRENCH)])
def test_moves_are_read_as_people_type_them(deck, spellings):
    for move, typed in spellings.items():
        assert [read_move(DECKS[deck], text) for text in typed] == [move] * len(typed)


@pytest.mark.parametrize(
    ("deck", "typed"),
    [("spanish40", typed) for typed in ("5o ٣", "5♡ o", "5o ❌", "bid −3", "bid .5", "5o 6o")]
    + [("french52", typed) for typed in ("el as", "as de", "l'as")],
)
def test_a_move_is_not_made_of_part_of_the_text(deck, typed):
    with pytest.raises(UnreadableMove):
        read_move(DECKS[deck], typed)


@given(st.sampled_from(sorted(DECKS)), st.text() | st.text("bid 0123456789oces²٣", max_size=8))
def test_any_text_is_a_move_or_a_printable_error(deck, text):
    try:
        move = read_move(DECKS[deck], text)
    except GameError as error:
        assert str(error).isprintable()
    else:
        assert read_move(DECKS[deck], move) == move

import re
import subprocess
from functools import partial
from random import Random

import pytest
from typer.testing import CliRunner

from cinquillo.cli import app
from cinquillo.game.cards import DECKS
from cinquillo.game.errors import UnreadableMove
from cinquillo.game.notation import read_move, read_rank
from cinquillo.game.presets import PRESETS
from cinquillo.service import Service
from cinquillo.terminal import session
from cinquillo.terminal.session import MENU_KEYS
from drivers.seeded import next_seed
from tests.servers import COMMAND, ENGLISH

FIRST_CHOICE = "b\n"


@pytest.fixture
def cinquillo(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "Service", partial(Service, random=Random(next_seed())))

    def run(line, typed="", code=0):
        env = {"LANGUAGE": "en", "CINQUILLO_DATA_DIR": str(tmp_path)}
        result = CliRunner().invoke(app, line.split(), input=typed, env=env, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


def last_position(output):
    return output[output.rindex("Table\n") :].partition("Your turn")[0]


@pytest.mark.parametrize("game", PRESETS)
def test_a_match_of_every_game_is_played_to_its_end(cinquillo, game):
    short = "--rounds 2" if game == "fantan" else "" if game == "single" else "--target 12"
    assert re.search(
        r"wins? the match", cinquillo(f"terminal --game {game} {short} --seed 1", FIRST_CHOICE * 2000)
    )


def test_house_rules_are_played_to_the_end(cinquillo):
    house = "--scoring places --deck numbers40 --opening any --winner-starts --rounds 2"
    output = cinquillo(f"terminal {house} --seed 1", FIRST_CHOICE * 200)
    assert ("Round 2 of 2" in output, "10 of" in output, "jack" in output) == (True, True, False)
    assert re.search(r"wins? the match", output)


def test_the_end_of_input_saves_and_a_resumed_match_goes_on_as_it_would_have(cinquillo):
    unbroken = cinquillo("terminal --seed 3", FIRST_CHOICE * 16)
    assert "Round 2" in unbroken
    assert "Saved." in cinquillo("terminal --seed 3 --new", FIRST_CHOICE * 4)
    resumed = cinquillo("terminal", FIRST_CHOICE * 12)
    assert "Continuing your saved match" in resumed
    assert last_position(resumed) == last_position(unbroken)


def test_other_options_start_another_match_and_keep_the_first(cinquillo):
    first = cinquillo("terminal --seed 3", FIRST_CHOICE * 2)
    assert "Continuing" not in cinquillo("terminal --game doble")
    assert last_position(cinquillo("terminal --game classic")) == last_position(first)


def test_the_match_played_last_is_resumed_and_only_the_options_given_count(cinquillo):
    cinquillo("terminal --game classic --seed 3")
    cinquillo("terminal --game sevens --players 3")
    played = cinquillo("terminal --game classic", FIRST_CHOICE)
    assert last_position(cinquillo("terminal")) == last_position(played)
    assert "Continuing" in cinquillo("terminal --game sevens")
    assert "Continuing" not in cinquillo("terminal --game sevens --players 4")
    cinquillo("terminal --game doble --hand-size 8")
    assert "Continuing" not in cinquillo("terminal --game doble --hand-size all")


@pytest.mark.parametrize("game", ["classic", "sevens", "domino"])
def test_the_help_gives_cards_of_the_deck_in_play(cinquillo, game):
    examples = re.search(r"Type a card \(“(.*?)”, “(.*?)”", cinquillo(f"terminal --game {game}")).groups()
    assert all(read_move(DECKS[PRESETS[game].deck], example) for example in examples)


def test_a_house_rule_takes_a_card_in_any_language(cinquillo):
    assert "holds the jack of cups starts" in cinquillo("rules classic --anchor txanka --opening txanka-kopa")


def test_a_bare_number_is_a_bid(cinquillo):
    assert "You bid 17" in cinquillo("terminal --game pujas --seed 1", "17\n")


def test_a_card_is_typed_by_name_and_taken_back(cinquillo):
    start = cinquillo("terminal --seed 2")
    name = re.findall(r"b\) (\w+ of \w+)", start)[-1]
    played = cinquillo("terminal", f"  {name.upper()} \r\nundo\n")
    assert f"You play the {name}." in played
    assert "Move taken back." in played
    assert last_position(played) == last_position(start)


def test_the_heading_gives_the_goal_and_commands_work_between_rounds(cinquillo):
    output = cinquillo("terminal --seed 3 --target 50", FIRST_CHOICE * 16)
    assert "Round 1 · to 50" in output
    turns = output.partition("Press Enter")[0].count("Your turn >")
    paused = cinquillo("terminal --seed 3 --new", FIRST_CHOICE * turns + "rules\n")
    assert "If you can play, you must." in paused
    assert "Round 2" not in paused


def test_dead_cards_are_marked_on_the_table_and_in_my_hand(cinquillo):
    output = cinquillo("terminal --game cabron --seed 3", FIRST_CHOICE * 30)
    assert re.search(r"Coins .*  x", output)
    assert re.search(r"(Coins|Cups|Swords|Clubs) .*\(\d+\)", output)


def test_a_mistake_is_explained_and_costs_nothing(cinquillo):
    output = cinquillo(
        "terminal --seed 2", "5\npass\n\x1b[2J[red]\n" + "x" * 50_000 + "\nundo\nrules\nsalir\n"
    )
    assert output.count("I cannot read") == 3
    assert "cannot pass" in output
    assert "no move to take back" in output
    assert "If you can play, you must." in output
    assert "\x1b" not in output


def test_no_menu_key_could_be_a_rank_or_a_card():
    assert len(MENU_KEYS) >= 26
    for deck in DECKS.values():
        for key in MENU_KEYS:
            assert read_rank(deck, key) is None
            with pytest.raises(UnreadableMove):
                read_move(deck, key)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-8"])
def test_it_works_piped_in_any_encoding_without_colour(tmp_path, encoding):
    result = subprocess.run(
        [*COMMAND, "terminal", "--game", "single", "--seed", "1", "--lang", "es", "--data-dir", tmp_path],
        input=b"\xff\xfe\n" + FIRST_CHOICE.encode() * 40,
        capture_output=True,
        env=ENGLISH | {"PYTHONIOENCODING": encoding, "NO_COLOR": "1"},
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert "la partida" in result.stdout.decode(encoding)
    assert b"men?" not in result.stdout
    assert b"\x1b" not in result.stdout


def test_rules_are_printed_with_house_rules(cinquillo):
    assert "fantan" in cinquillo("rules")
    assert "After 7 rounds" in cinquillo("rules Fan Tan --rounds 7")
    assert "Cabrón" in cinquillo("rules cabrón --lang ca")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rules seven", "Did you mean sevens?"),
        ("terminal --players 9", "It must be 2-6."),
        ("terminal --game pujas --scoring points", "scoring is fixed"),
        ("terminal --level grandmaster", "The levels are easy, normal, hard"),
        ("terminal --lang de", "choose one of"),
        ("terminal --data-dir ~partidas", "after ~ comes a slash"),
        ("--lan rules", "with no command"),
        ("serve --proxy localhost", "'localhost' is not"),
    ],
)
def test_a_senseless_choice_is_refused_with_the_reason(cinquillo, line, reason):
    assert reason in cinquillo(line, code=2)

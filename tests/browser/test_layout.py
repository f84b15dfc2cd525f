"""Nothing that a player needs is hidden, clipped or covered, in any game at any size."""

import pytest
from playwright.sync_api import expect

from cinquillo.game.presets import PRESETS
from drivers.pages import PHONE, SIZES, accessibility_faults, layout_faults
from tests.browser.scenes import alone, as_json, scene, stage

NAMES = [
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "عبد الرحمن بن محمد",
    "山田 太郎",
    "श्रीनिवास",
    "👵🏽 Yaya",
    "Nguyễn Thị",
    "שרה",
]
SAY = "text => pageModule('ui/messages.js').then(({ toast }) => void toast(text))"


@pytest.fixture
def page(server, visit):
    return visit(server.url, locale="es-ES", context={"reduced_motion": "reduce"})


def faults_of(page, scenes, sizes=SIZES):
    # Painting is most of the cost, and changes nothing that is measured.
    page.wait_for_selector("main")
    page.evaluate("document.body.style.opacity = 0; document.querySelector('#sprites')?.remove()")
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for name, state in scenes.items():
            stage(page, state)
            found[name, width] = layout_faults(page)
    return {where: faults for where, faults in found.items() if faults}


def test_every_game_at_every_size(house, page):
    scenes = {}
    for game, preset in PRESETS.items():
        # The fewest players hold the most cards, and the most players take the most room.
        scenes[game, "few"] = alone(house, "first turn", game, players=min(preset.players))
        scenes[game, "many"] = alone(house, "late", game, players=max(preset.players))
    assert faults_of(page, scenes) == {}


def test_house_rules_that_crowd_the_table_and_results(house, page):
    scenes = {
        "26 cards": alone(house, "first turn", "sevens", players=2, hand_size="all"),
        "most playable": alone(house, "late", "cabron", players=3, deck="french52"),
        "stock and pot": alone(house, "first turn", "fantan", players=8, hand_size=5),
        "child": alone(house, "first turn", kind="child"),
        "child's auction": alone(house, "last lot", "pujas", child_help="ask"),
        "lesson": alone(house, lambda state: state.you.lesson and state.step > 12, kind="tutorial"),
        "teams' result": alone(house, "result", "parejas", players=6),
        "eight's result": alone(house, "final", "fantan", players=8, rounds=2),
        "42 cards": alone(house, "first turn", "sevens", players=2),
    }
    cards = [rank + suit for suit in "dhsc" for rank in scenes["42 cards"]["rules"]["ranks"]]
    scenes["42 cards"]["you"] |= {"hand": cards[:42], "legal_moves": ["6d", "8d", "6h", "8h", "6s", "8s"]}
    assert faults_of(page, scenes) == {}


def test_large_cards(house, server, visit):
    page = visit(server.url, locale="es-ES", large_cards=True)
    scenes = {
        "three": alone(house, "first turn", players=3),
        "auction of six": alone(house, "last lot", "pujas", players=6),
    }
    assert faults_of(page, scenes) == {}
    expect(page.locator(".hand .large-print")).to_have_count(len(scenes["auction of six"]["you"]["hand"]))


def test_any_name_a_large_font_and_messages(house, page):
    house.open("Ana", *NAMES, game="sevens", house={"players": 8})
    house.send("Ana", "deal")
    mine = scene(house, "first turn", "Ana", *NAMES)
    theirs = scene(house, lambda state: state.match.turn == 1, "Ana", *NAMES)
    scenes = {
        "mine": mine,
        "theirs": theirs | {"trouble": "offline"},
        "screen": as_json(house.state("TV")) | {"id": "tv"},
    }
    assert faults_of(page, scenes) == {}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    assert faults_of(page, {"mine": mine, "four": alone(house, "first turn")}, [PHONE]) == {}
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "24px"
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SAY, "Antes tiene que salir el caballo de espadas.")
        assert layout_faults(page) == [], width


def test_the_check_finds_a_covered_number_and_a_clipped_instruction(house, page):
    stage(page, alone(house, "late"))
    page.locator(".board .laid").first.evaluate("card => { card.style.zIndex = 5 }")
    page.locator(".status").evaluate("status => { status.style.height = '8px' }")
    faults = " ".join(layout_faults(page))
    assert "is under" in faults
    assert "status is cut off" in faults


def test_axe_finds_nothing_in_the_games_that_look_different(house, page):
    for moment, game in [("last lot", "pujas"), ("late", "parejas"), ("final", "fantan")]:
        stage(page, alone(house, moment, game))
        assert accessibility_faults(page) == [], game

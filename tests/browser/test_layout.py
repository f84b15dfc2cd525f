"""Nothing that a player needs is hidden, clipped or covered, in any game at any size."""

import re
from itertools import cycle
from typing import NamedTuple

import pytest

from cinquillo.game.presets import PRESETS
from drivers.pages import DESKTOP, LANDSCAPE, PHONE, SIZES, accessibility_faults, layout_faults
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
SEND_NOTHING = """pageModule("backend/index.js")
  .then(({ backend }) => { backend.command = () => new Promise(() => {}) })"""
LARGE = """large_cards => pageModule("store.js")
  .then(({ store, update }) => void update(store.me.settings, { large_cards }))"""
# The height of each thing that is read. A card's rank is 26 units tall of 190, or 1.8 times that in
# large print.
PRINT = """() => {
  const one = (selector) => document.querySelector(selector);
  const rank = (face) => (face.offsetHeight * 26 * (face.matches(".large-print") ? 1.8 : 1)) / 190;
  const words = [".heading p", ".rivals .name", ".rivals .held", ".rivals .total", ".status span",
    ".place span"];
  return {
    cards: [".board .card", ".hand .card"].map((card) => one(card).offsetWidth),
    print: [
      ...[".board .face", ".hand .face"].map((face) => rank(one(face))),
      ...words.map((each) => parseFloat(getComputedStyle(one(each)).fontSize)),
    ],
  };
}"""
CUT = """names => names
  .filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2)
  .map((name) => name.title)"""
# Has each rival make a long remark, and lists what the bubbles cover.
UNDER_REMARKS = """async (state) => {
  const { withStyles } = await pageModule("screens/shared/late.js");
  const { tellRemark } = await withStyles(pageModule("screens/table/remarks.js"), "cast");
  const needed = [...document.querySelectorAll(".top-bar > :not(.spacer), .board .card, .place, .status")];
  return [...state.seats.keys()].slice(1).flatMap((seat) => {
    tellRemark({ state }, { kind: "held", seat, about: 0, card: state.you.hand[0], after: 0 });
    const bubble = document.querySelector(".remark");
    for (const animation of bubble.getAnimations()) animation.finish();
    const a = bubble.getBoundingClientRect();
    bubble.remove();
    const meets = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return needed.filter((each) => meets(each.getBoundingClientRect())).map((each) => each.className);
  });
}"""
SMALL, SMALL_ON_ITS_SIDE, TALL = (320, 568), (568, 320), (390, 844)
ZOOMED = (320, 256)  # 1280 by 1024 at 400%


class Look(NamedTuple):
    size: tuple[int, int]
    large: bool = False
    font: int = 16


LOOKS = [
    *(Look(size) for size in [*SIZES, SMALL, SMALL_ON_ITS_SIDE, ZOOMED]),
    *(Look(size, large=True) for size in [SMALL, TALL, LANDSCAPE, DESKTOP]),
    Look(PHONE, large=True, font=24),
]


@pytest.fixture
def page(server, visit):
    return staging_page(server, visit)


def staging_page(server, visit):
    page = visit(server.url, locale="es-ES", context={"reduced_motion": "reduce"})
    page.wait_for_selector("main")
    page.devtools = page.context.new_cdp_session(page)
    # A staged table is not the server's, so a pass that the page sent by itself would be refused.
    page.evaluate(SEND_NOTHING)
    return page


def restyle(page, look):
    # Painting is most of the cost, and changes nothing that is measured.
    page.evaluate("document.body.style.opacity = 0; document.querySelector('#sprites')?.remove()")
    page.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": look.font}})
    page.set_viewport_size({"width": look.size[0], "height": look.size[1]})
    page.evaluate(LARGE, look.large)


def faults_of(page, scenes, share=1, looks=LOOKS):
    """Checks the scenes in every look. With a `share` of 3, each look gets a different third of them."""
    found = {}
    for look, first in zip(looks, cycle(range(share))):
        restyle(page, look)
        for name, state in list(scenes.items())[first::share]:
            stage(page, state)
            found[name, look] = layout_faults(page)
    return {where: faults for where, faults in found.items() if faults}


def test_every_game(house, page):
    scenes = {}
    for game, preset in PRESETS.items():
        # The fewest players hold the most cards, and the most players take the most room.
        scenes[game, "few"] = alone(house, "first turn", game, players=min(preset.players))
        scenes[game, "many"] = alone(house, "late", game, players=max(preset.players))
    # Most games are laid out alike, so they share the looks among them.
    assert faults_of(page, scenes, share=5) == {}


def test_house_rules_that_crowd_the_table_and_results(house, page):
    scenes = {
        "26 cards": alone(house, "first turn", "sevens", players=2, hand_size="all"),
        "most playable": alone(house, "late", "cabron", players=3, deck="french52"),
        "stock and pot": alone(house, "first turn", "fantan", players=8, hand_size=5),
        "child": alone(house, "first turn", kind="child"),
        "child's auction": alone(house, "last lot", "pujas", child_help="ask"),
        "auction of six": alone(house, "last lot", "pujas", players=6),
        "lesson": alone(house, lambda state: state.you.lesson and state.step > 12, kind="tutorial"),
        "teams' result": alone(house, "result", "parejas", players=6),
        "eight's result": alone(house, "final", "fantan", players=8, rounds=2),
        "42 cards": alone(house, "first turn", "sevens", players=2),
    }
    cards = [rank + suit for suit in "dhsc" for rank in scenes["42 cards"]["rules"]["ranks"]]
    scenes["42 cards"]["you"] |= {"hand": cards[:42], "legal_moves": ["6d", "8d", "6h", "8h", "6s", "8s"]}
    assert faults_of(page, scenes) == {}


def test_a_phones_cards_are_big_and_large_cards_enlarge_all_that_is_read(house, page):
    stage(
        page,
        alone(
            house,
            lambda state: (
                len(state.match.table) > 8
                and state.you.hand
                and any(move != "pass" for move in state.you.legal_moves)
            ),
        ),
    )
    for size, least in [(SMALL, 42), (PHONE, 52), (TALL, 66)]:
        seen = []
        for large in (False, True):
            restyle(page, Look(size, large))
            assert layout_faults(page) == []
            seen.append(page.evaluate(PRINT))
        usual, large = seen
        assert usual["cards"][0] >= least, size
        assert all(after >= before for before, after in zip(usual["cards"], large["cards"], strict=True)), (
            seen
        )
        assert all(
            after > 1.1 * before for before, after in zip(usual["print"], large["print"], strict=True)
        ), seen


def test_any_name_and_messages(house, page):
    house.open("Ana", *NAMES, game="sevens", house={"players": 8})
    house.send("Ana", "deal")
    mine = scene(house, "first turn", "Ana", *NAMES)
    theirs = scene(house, lambda state: state.match.turn == 1, "Ana", *NAMES)
    scenes = {
        "mine": mine,
        "forced": theirs
        | {"you": theirs["you"] | {"forced": "card", "shared": True, "seat": None, "hand": []}},
        "theirs": theirs | {"trouble": "offline"},
        "screen": as_json(house.state("TV")) | {"id": "tv"},
    }
    assert faults_of(page, scenes) == {}
    restyle(page, Look(PHONE, font=24))
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "24px"
    stage(page, alone(house, "first turn"))
    assert layout_faults(page) == []
    for look in LOOKS:
        restyle(page, look)
        page.evaluate(SAY, "Antes tiene que salir el caballo de espadas.")
        assert layout_faults(page) == [], look


def test_eight_names_are_whole_on_a_phone_and_a_remark_covers_nothing_that_is_played_with(house, page):
    names = ["Tío Paco", "Carmen", "Francisco", "Pilar", "Leo", "Manolo", "Ana Mari"]
    house.open("Ana", *names, game="fantan", house={"players": 8})
    house.send("Ana", "deal")
    eight = scene(house, "late", "Ana", *names)
    stage(page, eight)
    restyle(page, Look(PHONE))
    assert layout_faults(page) == []
    assert page.locator(".rivals .name").evaluate_all(CUT) == []
    for state in (eight, alone(house, "late")):
        stage(page, state)
        for size in (PHONE, LANDSCAPE, DESKTOP):
            restyle(page, Look(size))
            assert layout_faults(page) == []
            assert page.evaluate(UNDER_REMARKS, state) == [], size


def test_the_check_finds_a_covered_number_a_clipped_instruction_and_small_print(house, page):
    stage(page, alone(house, "late"))
    page.locator(".board .laid").first.evaluate("card => { card.style.zIndex = 5 }")
    page.locator(".status").evaluate("status => { status.style.cssText = 'height: 8px; min-height: 0' }")
    page.locator(".heading p").evaluate("line => { line.style.fontSize = '11px' }")
    faults = " ".join(layout_faults(page))
    assert re.search(r"is under \d+[oceb]", faults)
    assert "status is cut off" in faults
    assert "is under 12 px" in faults


def test_axe_finds_nothing_in_the_games_that_look_different(house, page):
    for moment, game in [("last lot", "pujas"), ("late", "parejas"), ("final", "fantan")]:
        stage(page, alone(house, moment, game))
        assert accessibility_faults(page) == [], game

"""A child who cannot read, with a stand-in for the voice and a clock that moves when a test says so."""

import re

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, hand, page_of, press, step, wait_for_step
from tests.browser.scenes import as_json, stage
from tests.servers import Device

pytestmark = pytest.mark.plain

# A sentence lasts until `finish()`, or with `quick` no time at all.
VOICE = """([lang, quick]) => {
  Object.assign(window, { said: [], faults: [], now: null });
  window.finish = () => { const was = now; now = null; was?.onend(); };
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [{ lang, localService: true }];
  speechSynthesis.cancel = () => [now && faults.push(`cut off: ${now.text}`), (now = null)];
  speechSynthesis.speak = (utterance) => {
    if (!utterance.text) return;
    if (now) faults.push(`piled up: ${utterance.text}`);
    said.push((now = utterance).text);
    if (quick) queueMicrotask(finish);
  };
}"""
_NEW = "() => { while (now) finish(); return said.splice(0); }"


def heard(page):
    return page.evaluate(_NEW)


def tap(page, card):
    page.locator(f'.hand [data-card="{card}"]').dispatch_event("click")


@pytest.mark.one_backend
def test_a_grown_up_picks_a_step_and_the_child_plays_by_ear(device):
    page = device(locale="es-ES", confirm=True)
    page.evaluate(VOICE, ["es-ES", True])
    press(page, "Niños")
    for last in ("Cancelar", "Guardar"):
        expect(page.locator(".hand .pointer")).to_be_visible()
        press(page, "Mayores")
        page.get_by_label("3. Sin ayuda").check()
        press(page, last)
    expect(page.locator(".prompt")).to_have_text("Busca una carta que valga.")
    expect(page.locator(".pointer, .playable, .place.mine")).to_have_count(0)
    press(page, "Menú")
    press(page, "Inicio")
    press(page, "Niños")
    expect(page.locator(".felt.counting")).to_be_visible()
    press(page, "Mayores")
    page.get_by_label("1. Señalar la carta").check()
    press(page, "Guardar")
    while page.wait_for_selector(".place .pointer, .celebration").evaluate("e => e.matches('.pointer')"):
        held = len(hand(page))
        page.locator(".hand .card:has(.pointer)").dispatch_event("click")  # once, despite tap-to-confirm
        expect(page.locator(".hand .card")).to_have_count(held - 1)
    said = heard(page)
    assert any(re.fullmatch(r"¡Te toca! Pon el \d+ de \w+\.", sentence) for sentence in said)
    assert said[-1].endswith("Toca el botón amarillo para jugar otra vez.")
    assert page.evaluate("faults") == []
    press(page, "Jugar otra vez")
    expect(page.locator(".hand .card")).to_have_count(10)


def test_help_comes_only_after_a_wait_and_sentences_take_their_turn(house, server, visit):
    house.open("Leo", kind="child", child_help="ask", pace="instant")
    state = house.play_until(lambda s: len({p.kind for p in s.you.prompts} & {"after", "before"}) == 2, "Leo")
    asked = state.you.prompts[0]
    other = next(prompt for prompt in state.you.prompts if prompt.kind not in (asked.kind, "open"))
    page = visit(server.url, auto_pass=False)
    page.wait_for_selector(".home")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate(VOICE, ["en-GB", False])
    stage(page, as_json(state))
    assert heard(page) == [f"Your turn! What comes {asked.kind} {asked.beside[:-1]}?"]
    page.clock.run_for(7500)
    expect(page.locator(".pointer, .playable")).to_have_count(0)
    assert page.inner_text(f'.place[data-card="{asked.move}"]').strip() == "?"
    page.clock.run_for(1000)
    expect(page.locator(".hand .card:has(.pointer)")).to_have_attribute("data-card", asked.move)

    # While the answer is still being said, the child plays another card, and the turn comes round twice.
    house.send("Leo", "play", move=other.move)
    turn = house.play_until(lambda s: s.you.prompts, "Leo")
    stage(page, as_json(turn))
    stage(page, as_json(turn) | {"step": turn.step + 4})
    answer, praise, question = heard(page)
    assert answer.startswith(f"{asked.kind.title()} {asked.beside[:-1]} comes {asked.move[:-1]}. Tap the")
    assert praise == f"That one fits too! {other.kind.title()} {other.beside[:-1]} comes {other.move[:-1]}."
    assert question.endswith(page.inner_text(".prompt .words"))
    assert page.evaluate("faults") == []


def test_on_a_shared_device_the_child_is_helped_without_giving_the_hand_away(server, visit):
    tablet = Device(server.url)
    tablet.open(shared=True, name="Ana", house={"players": 2}, pace="instant")
    tablet.send("sit", name="Leo", same_device=True)
    page = page_of(visit, server, tablet, f"t/{tablet.table}", confirm=True)
    page.evaluate("() => { speechSynthesis.getVoices = () => []; }")
    press(page, "Help for a child")
    page.get_by_role("dialog").get_by_role("button", name="Leo").click()
    page.get_by_label("2. Ask for it").check()
    expect(page.get_by_role("dialog")).to_contain_text("no English voice")
    assert accessibility_faults(page) == []
    press(page, "Save")
    expect(page.locator(".chair", has_text="Leo")).to_contain_text("With help")
    page.evaluate(VOICE, ["en-GB", True])
    tablet.advance("deal")
    while True:
        state = tablet.state()
        you = state["you"]
        if you["seat"] == 1 and "pass" not in you["legal_moves"] and len(state["match"]["table"]) > 1:
            break
        if you["seat"] == 1 and "pass" in you["legal_moves"]:
            page.wait_for_selector(f'.felt[data-step="{state["step"] + 1}"]')  # a child's pass makes itself
        else:
            tablet.play(state)
    expect(page.locator(".felt")).to_have_attribute("data-step", str(state["step"]))
    assert heard(page)[-1] == "Your turn, Leo! Tap your animal."
    expect(page.locator(".prompt, .hand")).to_have_count(0)
    page.locator(".cover .button").dispatch_event("click")
    tap(page, next(card for card in you["hand"] if card not in you["legal_moves"]))
    expect(page.locator(".prompt.missed, .hand .missed, .hand .pointer")).to_have_count(3)
    question, why, help = heard(page)
    assert why.startswith(("That one has to wait", "Nearly!"))
    assert help == "Tap the card with the little hand."
    assert not re.search("coins|cups|swords|clubs", question + why)
    before = step(page)
    tap(page, you["legal_moves"][0])
    wait_for_step(page, before)
    assert heard(page)[-1] == "Now give the screen to Ana."
    page.locator(".cover .button").dispatch_event("click")
    expect(page.locator(".hand .card").first).to_be_visible()
    expect(page.locator(".prompt, .pointer")).to_have_count(0)
    assert heard(page) == []

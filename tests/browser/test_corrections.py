"""Correcting a result, merging members and choosing between a pad's versions, through the screens."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, page_of
from tests.servers import Device

pytestmark = pytest.mark.plain


def post(device, path, **body):
    return device.http.post(path, json=body).raise_for_status().json()


def write(device, pad, once, **round):
    change = {"type": "write_round", "number": 1, "round": {"dealer": 0, **round}}
    return post(device, f"pads/{pad['id']}/changes", once=once, revision=pad["revision"], change=change)


def scored(ana, game="classic", **round):
    """A new group's pad, on which Abuela has beaten Ramón in one round."""
    group = post(ana, "groups", name="Los Gil", founder={"name": "Ana"})["id"]
    seats = [{"name": "Abuela"}, {"name": "Ramón"}]
    pad = post(
        ana, "pads", once="the-first", group=group, seats=seats, enrol=True, game=game, house={"rounds": 1}
    )
    return write(ana, pad, "the-round", out=[0], **round or {"cards": [0, 3]})


def copy_into(device, exported):
    group = post(device, "groups/import", group=exported["group"], me=exported["group"]["members"][0]["id"])[
        "id"
    ]
    for part in ("results", "pads"):
        post(device, f"groups/{group}/import", part=part, items=exported[part])
    return group


def score_apart(ana, elsewhere, pad):
    """Another copy of the group gives the match to Ramón while Ana's copy corrects it too."""
    copy = copy_into(elsewhere, ana.http.get(f"groups/{pad['group']}/export").json())
    (source,) = elsewhere.http.get(f"groups/{copy}/results").json()["sources"].values()
    write(elsewhere, elsewhere.http.get(f"pads/{source['pad']}").json(), "in-the-copy", out=[1], cards=[2, 0])
    write(ana, write(ana, pad, "here-once", out=[0], cards=[0, 4]), "here-twice", out=[0], cards=[0, 5])
    copy_into(ana, elsewhere.http.get(f"groups/{copy}/export").json())


def keys(page, *names):
    """By the keyboard, which the guard against double taps lets through at once."""
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.press("Enter")


@pytest.mark.parametrize("match", [{}, {"game": "penalty", "faces": [[], [3, 4]]}], ids=["points", "penalty"])
def test_swapped_points_change_the_winner_in_the_form_and_on_the_pad_until_undone(server, visit, match):
    pad = scored(ana := Device(server.url), **match)
    page = page_of(visit, server, ana, f"g/{pad['group']}/results")
    keys(page, "Correct")
    for seat, total in enumerate(reversed(pad["totals"])):
        page.get_by_label("Points").nth(seat).fill(str(total))
    expect(page.locator("dialog .first bdi")).to_have_text(["Ramón"])
    keys(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)
    page.get_by_role("link", name="See the pad").press("Enter")
    expect(page.locator(".verdict")).to_have_text("Ramón wins the match")
    keys(page, "Corrected by Ana", "Undo the correction")
    expect(page.locator(".verdict")).to_have_text("Abuela wins the match")


def test_a_voided_pad_has_no_winner_and_a_void_and_a_merge_are_undone(server, visit):
    pad = scored(ana := Device(server.url))
    commands, (abuela, ramon) = f"groups/{pad['group']}/commands", (seat["member"] for seat in pad["seats"])
    post(ana, commands, type="correct_result", result=pad["result"], void=True)
    post(ana, commands, type="merge_members", member=ramon, into=abuela)
    page = page_of(visit, server, ana, f"pad/{pad['id']}")
    expect(page.locator(".pad-notice")).to_have_text("Voided by Ana")
    expect(page.locator(".verdict, .pad-lead")).to_have_count(0)
    go(page, "pad")
    expect(page.locator(".pad-list li")).to_contain_text("void")
    expect(page.locator(".pad-list .go-on")).to_have_count(0)
    go(page, f"g/{pad['group']}/people")
    keys(page, "Separate", "Separate")
    expect(page.locator(".people bdi")).to_have_text(["Abuela", "Ana", "Ramón"])
    keys(page, "Matches", "Voided by Ana", "Undo the correction", "Undo the correction")
    expect(page.locator(".stands .first bdi")).to_have_text("Abuela")
    expect(page.locator(".corrections")).to_contain_text("Undone by Ana")
    assert accessibility_faults(page) == []


def test_a_player_chooses_between_two_copies_versions_of_a_pad(server, visit):
    pad = scored(ana := Device(server.url))
    score_apart(ana, Device(server.url), pad)
    page = page_of(visit, server, ana, f"pad/{pad['id']}")
    expect(page.locator(".verdict")).to_have_text("Abuela wins the match")
    keys(page, "This pad has more than one version", "Keep this one")
    expect(page.locator(".verdict")).to_have_text("Ramón wins the match")
    expect(page.locator(".pad-notice")).to_have_count(0)

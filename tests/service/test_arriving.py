"""Becoming oneself on another browser by a link, a code or a passkey, and signing out."""

import asyncio
import json

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.person import Arrive, Credential, PasskeyWanted
from cinquillo.protocol.requests import SignOut
from cinquillo.service.person.profile import Site
from tests.authenticator import PRESENT, Authenticator
from tests.service.circle import Circle
from tests.service.house import house_at, refusal

ORIGIN = "https://cards.example"
SITE = Site(passkey_origin=ORIGIN)


class Browser:
    def __init__(self, house, name):
        self.house, self.run, self.name = house, house.run, name

    @property
    def service(self):
        return self.house.service

    @property
    def device(self):
        return self.run(self.service.people.device_of(self.name))

    def you(self):
        return self.run(self.service.devices.you(self.device, self.name))

    def me(self):
        return self.run(self.service.profile.me(self.device, browser=self.name))

    def has(self):
        """Its number of matches, and its groups."""
        return self.you().who.matches, [group.name for group in self.me().groups]

    def play(self):
        self.house.open(self.device, name="", game="single")
        self.house.finish_round(self.device)
        self.house.wait(1)
        return self

    def link(self):
        return self.run(self.service.devices.new_link(self.name)).key

    def code(self):
        return self.run(self.service.devices.new_code(self.name)).code

    def arrive(self, key, type="enter"):
        return self.run(self.service.arriving.arrive(self.name, Arrive(type, key)))

    def sign_out(self, others=False, **more):
        self.run(self.service.devices.sign_out(self.name, SignOut(others, **more)))

    def options(self, type):
        return self.run(
            self.service.passkeys.options(self.device, self.name, SITE, PasskeyWanted(type))
        ).options

    def add_passkey(self, authenticator=None):
        made = (authenticator := authenticator or Authenticator(ORIGIN)).create(self.options("create"))
        self.run(self.service.passkeys.add(self.device, self.name, SITE, Credential(made)))
        return authenticator

    def present(self, signed):
        return self.run(self.service.passkeys.use(self.name, SITE, Credential(signed))).key

    def use(self, authenticator):
        return self.present(authenticator.get(self.options("get")))


def browsers(house, *names):
    return [Browser(house, name) for name in names]


@pytest.mark.parametrize("way", ["link", "code", "passkey"])
def test_a_fresh_browser_becomes_the_whole_person(location, way):
    with house_at(location) as house:
        ana, new = browsers(house, "Ana", "new")
        Circle(house, "Ana", "Luis")
        ana.play()
        key = new.use(ana.add_passkey()) if way == "passkey" else getattr(ana, way)()
        house.restart()
        seen = new.arrive(key, "look")
        assert (seen.who.name, seen.who.matches, seen.inside, seen.here) == ("Ana", 1, False, None)
        assert new.has() == (0, [])
        assert [new.arrive(key).inside for _ in range(2)] == [True, True]
        assert new.has() == ana.has() == (1, ["Los García"])
        assert ana.you().other_devices == 1


def test_a_code_works_once_briefly_and_until_the_next(house):
    ana, tablet, stranger = browsers(house, "Ana", "tablet", "stranger")
    replaced, code = ana.code(), ana.code()
    assert refusal(stranger.arrive, replaced) == "old_device_code"
    tablet.arrive(f"{code[:4]} {code[4:8]}-{code[8:]}")
    assert refusal(stranger.arrive, code) == "old_device_code"
    tablet.sign_out()
    assert refusal(tablet.arrive, code) == "old_device_code"
    code = ana.code()
    house.wait(599)
    stranger.arrive(code, "look")
    house.wait(1)
    assert refusal(stranger.arrive, code) == "old_device_code"
    house.run(house.service.tidy_people())
    assert not house.run(house.service.passes.has_any("Ana"))


def test_two_browsers_that_type_one_code_together_do_not_both_get_in(house):
    asked = Arrive("enter", Browser(house, "Ana").code())

    async def together():
        arrive = house.service.arriving.arrive
        return await asyncio.gather(arrive("one", asked), arrive("two", asked), return_exceptions=True)

    assert sorted(isinstance(each, Refusal) for each in house.run(together())) == [False, True]


def test_a_new_link_ends_the_old_ones_wherever_they_were_made(house):
    circle, (ana, new) = Circle(house), browsers(house, "Ana", "new")
    in_group = circle.about("Ana", "personal_link", "Ana").personal_key
    assert ana.you().has_link
    old, key = ana.link(), ana.link()
    assert refusal(circle.door, "new", "enter", in_group) == "old_group_link"
    assert refusal(new.arrive, old) == "old_personal_link"
    assert new.arrive(key).inside
    assert circle.state().has_link


def test_a_browser_in_use_is_joined_only_on_request_and_brings_all_that_it_had(house):
    ana, tablet, third, fourth = browsers(house, "Ana", "tablet", "third", "fourth")
    Circle(house, "Ana")
    club = Circle(house, "tablet", "Eva", name="Club")
    key, tablets_link, tablets_passkey = ana.play().link(), tablet.play().link(), tablet.add_passkey()
    assert tablet.arrive(key, "look").here.matches == 1
    assert refusal(tablet.arrive, key) == "device_in_use"
    tablet.arrive(key, "join")
    third.arrive(tablets_link)
    fourth.arrive(fourth.use(tablets_passkey))
    assert [each.has() for each in (ana, tablet, third, fourth)] == [(2, ["Club", "Los García"])] * 4
    assert club.about("Ana", "remove_member", "Eva").me == club.member("tablet")


@pytest.mark.parametrize("way_in", ["link", "code", "add_passkey"])
def test_an_empty_browser_to_which_someone_kept_a_way_in_is_in_use(house, way_in):
    ana, library = browsers(house, "Ana", "library")
    getattr(library, way_in)()
    assert refusal(library.arrive, ana.link()) == "device_in_use"


def test_two_members_of_one_group_are_never_joined(house):
    Circle(house, "Ana", "Luis")
    ana, luis = browsers(house, "Ana", "Luis")
    assert not luis.arrive(key := ana.link(), "look").may_join
    assert refusal(luis.arrive, key, "join") == "two_people"
    assert luis.arrive(key, "borrow").who.name == "Ana"


def test_a_borrowed_browser_merges_nothing_and_is_never_joined(house):
    ana, luis, eva = (each.play() for each in browsers(house, "Ana", "Luis", "Eva"))
    club, lenders_link = Circle(house, "Eva", name="Club"), luis.play().play().link()
    luis.arrive(ana.link(), "borrow")
    assert (luis.play().has(), luis.me().borrowed) == ((2, []), True)
    assert refusal(luis.add_passkey) == "not_on_borrowed"
    assert [refusal(luis.arrive, eva.link(), how) for how in ("enter", "join")] == [
        "device_in_use",
        "two_people",
    ]
    club.door("Luis", "enter", club.about("Eva", "personal_link", "Eva").personal_key)
    assert (luis.has(), ana.has()) == ((1, ["Club"]), (2, []))
    luis.sign_out()
    assert (luis.has(), luis.me().borrowed) == ((3, []), False)
    luis.arrive(ana.link(), "borrow")
    luis.arrive(lenders_link, "borrow")
    assert (luis.has(), luis.me().borrowed) == ((3, []), False)


def test_a_knock_from_a_borrowed_browser_joins_nobody(house):
    club, (ana, luis, eva) = Circle(house, "Eva"), browsers(house, "Ana", "Luis", "Eva")
    luis.arrive(ana.play().link(), "borrow")
    club.knock("Luis", "Eva")
    club.let_in("Eva")
    assert eva.you().who.matches == 0


@pytest.mark.parametrize("passkeys", [False, True])
def test_signing_out_the_others_ends_every_way_in(house, passkeys):
    ana, lost, thief, other = browsers(house, "Ana", "lost", "thief", "other")
    lost.arrive(ana.play().code())
    passkey = lost.add_passkey()
    keys = [lost.link(), lost.code(), other.use(passkey)]
    lost.arrive(thief.link(), "borrow")  # Lending the phone does not hide it.
    ana.sign_out(others=True, passkeys=passkeys)
    lost.sign_out()
    assert (lost.has(), ana.has()) == ((0, []), (1, []))
    assert house.run(house.service.people.tenure("lost")).forgotten == 1
    assert all(refusal(other.arrive, key).startswith("old_") for key in keys)
    assert len(ana.you().passkeys) == (0 if passkeys else 1)


@pytest.mark.parametrize("way_back", ["link", "add_passkey", None])
def test_the_only_browser_is_forgotten_with_a_way_back_or_on_insisting(house, way_back):
    ana = Browser(house, "Ana").play()
    assert refusal(ana.sign_out) == "no_way_back"
    if way_back:
        getattr(ana, way_back)()
    ana.sign_out(anyway=not way_back)
    assert not ana.you().has_played


def test_a_challenge_is_answered_once_in_time_and_by_its_own_browser(location):
    with house_at(location) as house:
        ana, new, other = browsers(house, "Ana", "new", "other")
        passkey = ana.add_passkey()
        signed = passkey.get(new.options("get"))
        other.options("get")
        assert refusal(other.present, signed) == "passkey_failed"
        house.restart()
        new.present(signed)
        assert refusal(new.present, signed) == "passkey_failed"
        signed = passkey.get(new.options("get"))
        house.wait(600)
        assert refusal(new.present, signed) == "passkey_failed"


@pytest.mark.parametrize(
    "fault",
    [{"origin": "https://evil.example"}, {"flags": PRESENT}, {"key": Authenticator("").key}, {"count": 4}],
)
def test_a_passkey_fails_on_another_site_unlocked_forged_or_copied(house, fault):
    ana, new = browsers(house, "Ana", "new")
    passkey = ana.add_passkey()
    passkey.count = 4
    new.use(passkey)
    vars(passkey).update({"count": 5} | fault)
    assert refusal(new.use, passkey) == "passkey_failed"


def test_a_damaged_credential_is_refused(house):
    ana, passkey = Browser(house, "Ana"), Authenticator(ORIGIN)
    ana.add_passkey(passkey)

    def add(text):
        return house.run(house.service.passkeys.add("Ana", "Ana", SITE, Credential(text)))

    for type, send in {"create": add, "get": ana.present}.items():
        for field in json.loads(getattr(passkey, type)(ana.options(type)))["response"]:
            for bad in ("", "A", "oA", "W10", "é", 7, None, []):
                answer = json.loads(getattr(passkey, type)(ana.options(type)))
                answer["response"][field] = bad
                assert refusal(send, json.dumps(answer)) == "passkey_failed"
        for text in ("", "[]", "{}", "[" * 5000):
            ana.options(type)
            assert refusal(send, text) == "passkey_failed"


def test_only_its_owner_can_replace_or_remove_a_passkey(house):
    ana, luis, new = browsers(house, "Ana", "Luis", "new")
    passkey = ana.play().add_passkey()
    assert refusal(luis.add_passkey, Authenticator(ORIGIN, passkey.id)) == "passkey_failed"
    id = ana.you().passkeys[0].id
    house.run(house.service.passkeys.remove("Luis", id))
    assert new.arrive(new.use(passkey), "look").who.matches == 1
    house.run(house.service.passkeys.remove("Ana", id))
    assert refusal(new.use, passkey) == "unknown_passkey"

"""Achievements from a person's history."""

from cinquillo import Rules, read_record, write_record
from cinquillo.coach.achievements import achieved
from cinquillo.service.learning import achievements
from tests.coach.test_achievements import played
from tests.service.phones import Phone, phones_of

MATCHES = [played(Rules.preset("single"), seed) for seed in range(7)]


def with_old_matches(phone):
    past = [
        {"played_ms": 1000 + n, "seat": 0, "names": [""] * 4, "level": "hard", "record": write_record(match)}
        for n, match in enumerate(MATCHES)
    ]
    assert phone("importMatches", {"matches": past})["added"] == len(MATCHES)
    return phone


def times(phone):
    while (listed := phone("achievements"))["pending"]:
        pass
    return {each["id"]: each["times"] for each in listed["achievements"] if each["times"]}


def test_past_matches_count_and_are_replayed_once_a_few_at_a_time(house, monkeypatch):
    phone, other = phones_of(house, "ana", "tablet")
    with_old_matches(phone)
    replayed = []
    monkeypatch.setattr(achievements, "AT_ONCE", 3)
    monkeypatch.setattr(achievements, "read_record", lambda text: replayed.append(text) or read_record(text))
    assert [phone("achievements")["pending"] for _ in range(4)] == [4, 1, 0, 0]
    phone.launch()
    names = [name for match in MATCHES for name in achieved(match, 0, "hard")]
    assert times(phone) == {name: names.count(name) for name in names}
    assert len(replayed) == len(MATCHES)
    phone.sync(), other.sync()
    assert times(other) == times(phone)
    assert house.run(house.service.achievements.listed("ana")).pending == 4


def test_deleting_a_match_takes_its_achievements_away(house):
    phone = with_old_matches(Phone(house, "ana"))
    wins = times(phone)["first_win"]
    first = phone("achievements")["achievements"][0]["first"]
    assert phone("pastMatch", first)["played_ms"] == 1000 + [0 in each.winners for each in MATCHES].index(
        True
    )
    phone("deleteMatch", first)
    assert times(phone).get("first_win", 0) == wins - 1
    phone("deleteHistory")
    assert times(phone) == {}
    assert not [key for key in phone.storage.values if key[:2] == ("progress", "achieved")]


def test_a_result_tells_only_what_no_earlier_match_had(house, monkeypatch):
    monkeypatch.setattr(achievements, "AT_ONCE", 1)
    for phone in (Phone(house, "ana"), with_old_matches(Phone(house, "bea"))):
        had = {name for match in MATCHES for name in achieved(match, 0, "hard") if phone.browser == "bea"}
        told = []
        for _ in range(8):
            phone.wait(1)
            id = phone.open(game="single", level="easy", house={"players": 3})
            assert phone("rewards", id) == "match_in_play"
            phone.finish(id)
            while (rewards := phone("rewards", id))["pending"]:
                pass
            assert phone("rewards", id) == rewards
            told += rewards["achievements"]
        assert sorted(told) == sorted(set(times(phone)) - had)
        assert ("first_win" in told) == (phone.browser == "ana")

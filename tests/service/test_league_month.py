"""A family of six plays a month on real engines, and the league is checked against a plain recount."""

from datetime import UTC, date, datetime, timedelta
from random import Random

from tests.service.circle import Circle
from tests.service.phones import phones_of
from tests.service.test_league import look, titles, wait_until, winning

HOURS_AHEAD = {"Ana": 1, "Bea": 1, "Carlos": 0, "Dora": -3, "Eva": -8, "Fran": 13}
MARCH = [date(2027, 3, day) for day in range(1, 32)]
# When each phone has no signal, by its owner's calendar. Dora's returns in time for March, and Eva's
# does not.
OFFLINE = {
    "Bea": [("2027-03-03", "2027-03-09"), ("2027-03-20", "2027-03-22")],
    "Carlos": [("2027-03-10", "2027-03-21")],
    "Dora": [("2027-03-26", "2027-04-04")],
    "Eva": [("2027-03-28", "2027-04-09")],
}


class Person:
    def __init__(self, house, name, *other_phones):
        self.house, self.name, self.random = house, name, Random(name)
        self.phones = phones_of(house, name, *other_phones)
        self.unsent, self.sent = {}, {}
        """By day, the number of cards in the hand when the person's first round of that day ended."""

    def pick_up(self, phone, day):
        phone.clock = None
        phone.launch()
        phone.online = not any(start <= day <= end for start, end in OFFLINE.get(self.name, ()))

    def play(self, phone, day):
        """Gives the number of cards left."""
        online, phone.online = phone.online, False  # Synchronising between moves only slows the test.
        table = phone.open(kind="daily", today=day)
        plan = winning(day) if self.random.random() < 0.3 else None
        while not (state := phone.my_turn(table))["match"]["result"]:
            moves = state["you"]["legal_moves"]
            move = plan.pop(0) if plan and moves != ["pass"] else self.random.choice(moves)
            phone("command", table, {"type": "play", "step": state["step"], "move": move})
            phone.wait(1)
        phone.online = online
        return len(state["you"]["hand"])

    def live(self, day, plays):
        first, *others = self.phones
        self.pick_up(first, day)
        if plays:
            self.unsent[day] = self.play(first, day)
            if self.random.random() < 0.05:
                self.play(first, day)  # This one is practice.
        if plays and others and self.random.random() < 0.25:
            # Her tablet has not heard of the phone's try, so it takes its own for a first, and sends it
            # first.
            self.house.wait(3600)
            self.pick_up(tablet := others[0], day)
            self.play(tablet, day)
            tablet.sync()
        first.faults = [self.random.choice([None, None, "lost", "unanswered", "twice"])]
        for _ in range(2):
            first.sync()
        if first.online:
            self.sent, self.unsent = self.sent | self.unsent, {}


def recount(people):
    lines = {}
    for person in people:
        lefts = sorted(left for day, left in person.sent.items() if day.startswith("2027-03"))
        if lefts:
            total = sum(15 if left == 0 else 10 - left for left in lefts[:20])
            lines[person.name] = (total, len(lefts), lefts.count(0))
    return lines


def standings(family):
    return {it.name: (it.points, it.days, it.wins) for it in look(family, day="2027-03-01").standings}


def test_a_month_with_phones_offline_for_days_matches_a_plain_recount(house):
    wait_until(house, "2027-02-28T00:00")
    family, random = Circle(house, *HOURS_AHEAD), Random(1)
    people = [Person(house, name, *["Tablet"] * (name == "Ana")) for name in HOURS_AHEAD]
    moments = sorted(
        (
            datetime(day.year, day.month, day.day, tzinfo=UTC)
            + timedelta(hours=random.uniform(0.2, 22) - HOURS_AHEAD[person.name]),
            str(day),
            number,
        )
        for day in [*MARCH, date(2027, 4, 1), date(2027, 4, 5)]
        for number, person in enumerate(people)
    )
    for count, (moment, day, number) in enumerate(moments):
        house.wait(max(0, moment.timestamp() - house.clock.now()))
        people[number].live(day, plays=random.random() < 0.8 - number / 20)
        if count % 10 == 0 and day > "2027-03-02":
            assert standings(family) == recount(people)
        if count % 50 == 0:
            house.restart()
    counted = recount(people)
    assert standings(family) == counted
    assert max(days for _, days, _ in counted.values()) > 20 > min(days for _, days, _ in counted.values())
    for day in map(str, MARCH):
        table = {it.name: it.left for it in look(family, day=day).scores}
        assert table == {person.name: person.sent[day] for person in people if day in person.sent}

    wait_until(house, "2027-04-10T20:00")
    people[4].live("2027-04-10", plays=False)
    assert recount(people) != counted == standings(family)
    best = max(total for total, _, _ in counted.values())
    assert titles(family) == [("2027-03", [name for name in counted if counted[name][0] == best], True)]

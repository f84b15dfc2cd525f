"""A group in a `House`. Browsers are named after their owners."""

import json
from random import Random

from cinquillo.protocol.groups import AtDoor, GroupBatch, GroupCommand, GroupImport, NewGroup
from cinquillo.protocol.requests import Guest
from cinquillo.protocol.results import Finisher, GroupResult
from cinquillo.protocol.validation import adapter, read_or_refusal
from cinquillo.service.stored import result_row


class Circle:
    def __init__(self, house, keeper="Ana", *others, name="Los García", id=None):
        self.house, self.run, self.keeper, self.random = house, house.run, keeper, Random(name)
        founding = NewGroup(name=name, founder=Guest(name=keeper))
        self.id = id or self.run(house.service.membership.found(keeper, founding)).id
        for other in others:
            self.knock(other)
            self.let_in(keeper)

    def device(self, browser):
        return self.run(self.house.service.people.device_of(browser))

    def state(self, browser=None):
        return self.run(self.house.service.membership.state(self.device(browser or self.keeper), self.id))

    def news(self, browser):
        groups = self.run(self.house.service.news.news(self.device(browser))).groups
        return next(group for group in groups if group.id == self.id)

    def member(self, name):
        return next(member.id for member in self.state().members if member.name == name)

    def send(self, browser, type, **fields):
        command = adapter(GroupCommand).validate_python({"type": type, **fields})
        return self.run(self.house.service.membership.command(self.device(browser), self.id, command))

    def about(self, browser, type, name, **fields):
        return self.send(browser, type, member=self.member(name), **fields)

    def door(self, browser, type="look", key=None, name="", **fields):
        asked = AtDoor(type, key or self.state().invitation, name=name, **fields)
        return self.run(self.house.service.door.approach(self.device(browser), self.id, asked, browser))

    def knock(self, browser, name=None):
        return self.door(browser, "knock", name=name or browser)

    def let_in(self, browser, allow=True):
        return self.send(browser, "answer_knock", knock=self.state(browser).knocks[-1].id, allow=allow)

    def results(self):
        return self.run(self.house.service.group_results.latest(self.keeper, self.id)).results

    def standings(self, season="all", member=None):
        return self.run(self.house.service.standings.read(self.keeper, self.id, season, member))

    def lines(self, season="all"):
        names = {member.id: member.name for member in self.state().members}
        return {names[line.member]: line for line in self.standings(season).standings}

    def write(self, *orders, days_ago=0):
        """Each is a match's names, from its winner down."""
        ids = {member.name: member.id for member in self.state().members}
        played_ms = int(1000 * (self.house.clock.now() - days_ago * 24 * 3600))
        results = [
            GroupResult(
                self.random.randbytes(8).hex(),
                played_ms + number,
                "classic",
                "pad",
                3,
                [Finisher(ids.get(name), name, 30 - seat, seat + 1, seat) for seat, name in enumerate(order)],
            )
            for number, order in enumerate(orders)
        ]
        self.run(self.house.store.results.save([result_row(self.id, result) for result in results]))
        return results

    def export(self):
        return json.loads(self.house.text_of(self.house.service.group_copies.export(self.keeper, self.id)))


def imported(house, saved, me="Ana", device=None):
    """As the page does it. Gives the group, and what came of each list."""
    device = device or me
    copies = house.service.group_copies
    mine = next((member["id"] for member in saved["group"]["members"] if member["name"] == me), None)
    asked = adapter(GroupImport).validate_python({"group": saved["group"], "me": mine})
    id = house.run(copies.begin(device, asked)).id
    reports = {
        part: house.run(copies.add(device, id, GroupBatch(part, saved[part]), read_or_refusal))
        for part in ("results", "pads", "tournaments", "league")
        if part in saved
    }
    return Circle(house, device, id=id), reports

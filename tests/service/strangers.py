"""People in the room of a `House`. Each has an address of their own, unless a test says otherwise."""

from dataclasses import replace

from cinquillo.groups.rating import Skill
from cinquillo.protocol.room import SeatWanted


def ask(house, device, address=None, **wanted):
    asking = house.service.room.wait(device, address or device, lambda *_: None, SeatWanted(**wanted))
    return house.run(asking)


def room(house, device):
    return house.run(house.service.room.state(device))


def wait_for_seats(house, *devices, seconds=15, addresses=None, **wanted):
    """Each asks once a second, as a page does. Gives their tables, and leaves `house` at the first one's."""
    tables = {}
    for _ in range(seconds):
        for device in devices:
            if not tables.get(device):
                tables[device] = ask(house, device, (addresses or {}).get(device), **wanted).table
        if all(tables.values()):
            break
        house.wait(1)
    go_to(house, tables[devices[0]])
    return tables


def go_to(house, table):
    house.disconnect(*house.pages)
    house.table = table


def sit_together(house, *devices, **wanted):
    assert set(wait_for_seats(house, *devices, **wanted).values()) == {house.table} != {None}
    house.connect(*devices)
    return house.state(devices[0])


def finish_match(house, *devices):
    while not (state := house.finish_round(*devices)).match.winners:
        for device in devices:
            house.send(device, "ready")
        house.wait(1)
    return state


def set_rating(house, device, rating):
    players = house.service.room.players
    house.run(players.edit(device, lambda player: replace(player, skill=Skill(rating / 40))))


def heads(house, device="a visitor"):
    house.wait(1)
    return {each.game: (each.waiting, each.playing) for each in room(house, device).place.people}

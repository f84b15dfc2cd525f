"""The journey round Spain: its stops, in order. benchmarks/journey.py measures how hard each is to win.

A win is kept with its record and checked against the stop's rules, so a released stop must keep them.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from cinquillo import Match, Rules
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import PRIZE_FELTS


@dataclass(frozen=True)
class Stop:
    town: str
    """The stop's id. The catalogues have its name under `town.<id>`."""
    latitude: float
    longitude: float
    rules: Rules
    rivals: tuple[str, ...]
    """The characters in the seats after the player's. With partners, every second one is on their side."""

    @property
    def prize(self) -> str:
        """The name of the felt or the back that a win earns."""
        return f"town-{self.town}"

    @property
    def prize_kind(self) -> Literal["felt", "back"]:
        return "felt" if self.prize in PRIZE_FELTS else "back"

    def is_won_by(self, match: Match) -> bool:
        return match.rules == self.rules and SEAT in match.winners


SEAT = 0
"""Where the player sits. The first dealer is drawn by lot, so no seat is better than another."""


def _stop(town: str, latitude: float, longitude: float, game: str, rivals: str, **house: object) -> Stop:
    names = tuple(rivals.split())
    return Stop(town, latitude, longitude, Rules.preset(game, players=len(names) + 1, **house), names)


STOPS = {
    stop.town: stop
    for stop in (
        _stop("tenerife", 28.3, -16.55, "classic", "nico maruja", rounds=2),
        _stop("cadiz", 36.5, -6.25, "single", "maruja"),
        _stop("sevilla", 37.45, -5.95, "parejas", "nico ines maruja", rounds=2),
        _stop("granada", 37.2, -3.6, "penalty", "nico benito", rounds=2),
        _stop("murcia", 38.0, -1.15, "classic", "nico maruja benito", rounds=3),
        _stop("valencia", 39.45, -0.4, "seises", "nico benito", rounds=2),
        _stop("palma", 39.6, 2.8, "domino", "maruja benito", rounds=3),
        _stop("barcelona", 41.4, 2.15, "setmeig", "nico ines", rounds=2),
        _stop("zaragoza", 41.65, -0.9, "cabron", "benito ramon", rounds=2),
        _stop("pamplona", 42.8, -1.6, "parejas", "ramon fermin begona", rounds=3),
        _stop("bilbao", 43.25, -2.95, "pujas", "begona benito", rounds=2),
        _stop("oviedo", 43.4, -5.85, "doble", "ines ramon", rounds=2),
        _stop("santiago", 42.9, -8.5, "sevens", "xoan ines", rounds=2),
        _stop("leon", 42.5, -5.55, "fantan", "begona fermin", rounds=2),
        _stop("burgos", 42.3, -3.7, "classic", "ines ramon begona", rounds=3),
        _stop("salamanca", 40.95, -5.65, "penalty", "montse xoan", rounds=3),
        _stop("caceres", 39.45, -6.35, "cabron", "xoan fermin montse", rounds=3),
        _stop("almagro", 38.9, -3.7, "classic", "ramon xoan fermin", rounds=3, scoring="places"),
        _stop("cuenca", 40.05, -2.1, "classic", "xoan fermin montse", rounds=3),
        _stop("madrid", 40.4, -3.7, "classic", "amalia montse", rounds=3),
    )
}


def open_towns(won: Collection[str]) -> list[str]:
    """The stops that may be played: all up to the one after the furthest that has been won."""
    furthest = max((number for number, town in enumerate(STOPS, 1) if town in won), default=0)
    return [*STOPS][: furthest + 1]


def find_stop(town: str | None) -> Stop:
    if town not in STOPS:
        raise Refusal("no_such_stop")
    return STOPS[town]


MAP_SIZE = (100, 86)


def on_map(latitude: float, longitude: float) -> tuple[float, float]:
    """Where a place is on the page's map. The Canary Islands are moved to an inset at the bottom right."""
    if latitude < 30:
        latitude, longitude = latitude + 6.75, longitude + 17.3
    return round((longitude + 9.9) * 6.85, 1), round((44.3 - latitude) * 8.3, 1)

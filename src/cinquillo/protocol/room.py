"""The room, where strangers are seated together."""

from dataclasses import dataclass
from typing import Annotated

from cinquillo.protocol.fields import Avatar, HexId, Message, one_of

GAMES = ("classic", "parejas")
THINGS = (
    *("Abanico", "Almendro", "Amapola", "Azafrán", "Botijo", "Brisa", "Brújula", "Canela", "Castillo"),
    *("Clavel", "Cometa", "Encina", "Faro", "Girasol", "Guitarra", "Jazmín", "Laurel", "Lucero", "Molino"),
    *("Naranjo", "Olivo", "Puente", "Roble", "Romero", "Sendero", "Tambor", "Trébol", "Trueno", "Turrón"),
    "Velero",
)
TOWNS = (
    *("Almería", "Ávila", "Badajoz", "Bilbao", "Burgos", "Cáceres", "Cádiz", "Ceuta", "Córdoba", "Cuenca"),
    *("Gijón", "Girona", "Granada", "Huelva", "Huesca", "Ibiza", "Jaén", "León", "Lleida", "Logroño"),
    *("Lugo", "Madrid", "Málaga", "Melilla", "Murcia", "Ourense", "Palencia", "Pamplona", "Ronda"),
    *("Segovia", "Sevilla", "Soria", "Tenerife", "Teruel", "Toledo", "Valencia", "Vigo", "Vitoria"),
    *("Zamora", "Zaragoza"),
)
"""A nickname is one of `THINGS` from one of `TOWNS`. Like any name, it is the same in every language."""

RoomGame = Annotated[str, one_of(*GAMES)]


@dataclass
class Nickname(Message):
    """All that strangers see of a person. None of it is typed."""

    thing: Annotated[str, one_of(*THINGS)]
    town: Annotated[str, one_of(*TOWNS)]
    avatar: Avatar

    @property
    def name(self) -> str:
        return f"{self.thing} de {self.town}"


@dataclass
class SeatWanted(Message):
    game: RoomGame = GAMES[0]
    after: HexId | None = None
    """A finished table of the room, to play again with the people who sat at it."""


@dataclass
class HeadCount:
    """The people at one game, the caller included. Computer players and people who have dropped are not."""

    game: str
    waiting: int = 0
    playing: int = 0


@dataclass
class RoomPlace:
    """Where the caller stands in the room."""

    table: str | None
    """The table at which they have a seat in a match that is in play."""
    seconds_left: int | None
    """While they wait, the most that it will take."""
    penalty_seconds: int
    """How long they must stay out of the queue, for having left matches."""
    people: list[HeadCount]


@dataclass
class LastMatch:
    table: str
    rating_change: int | None
    """Null if the match was not rated for this person."""
    left: bool
    """Whether they left it, or never came back to it."""


@dataclass
class Ranked:
    name: str
    avatar: str
    rating: int
    is_you: bool


@dataclass
class RoomState:
    place: RoomPlace
    nickname: Nickname
    name: str
    rating: int
    matches: int
    """How many rated matches the caller has played."""
    last: LastMatch | None
    best: list[Ranked]
    """The highest ratings of those who have played `best_needs` rated matches this month, by UTC."""
    best_needs: int
    things: tuple[str, ...] = THINGS
    towns: tuple[str, ...] = TOWNS

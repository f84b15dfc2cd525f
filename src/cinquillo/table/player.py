"""The person or bot in a seat, and the record of a person who has left one."""

import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from cinquillo.bots import CAST
from cinquillo.protocol.state import WhyUnseated

BOTS = {
    "Lola": "owl",
    "Paco": "cat",
    "Carmen": "dog",
    "Manolo": "bear",
    "Pilar": "rabbit",
    "Quique": "bull",
    "Nuria": "frog",
    "Tomás": "lion",
    "Rocío": "pig",
    "Amparo": "hen",
    "Chema": "donkey",
    "Curro": "fox",
}
"""The computer's players with their faces, in the order in which they sit down."""
ROBOTS = tuple((f"Robot {number}", face) for number, face in enumerate(BOTS.values(), 1))
"""The same among strangers, where a name like Lola could be taken for a person's."""
FIRST_BOT = {"easy": 8, "hard": 3, "expert": 5}
"""Where in `BOTS` the players of a match start, so that each level has its own company."""


@dataclass(frozen=True)
class Player:
    id: int
    """Ids are given in order of arrival, which is also the order in which the host's role passes on."""
    name: str
    avatar: str
    """One of `AVATARS`, or the id of the character who sits here."""
    level: str | None = None
    """The level of a computer player. None for a person."""
    devices: tuple[str, ...] = ()
    """The hashed tokens of the browsers that hold this seat: the owner's, oldest first, and then
    the guests."""
    guests: tuple[str, ...] = ()
    """The devices that someone other than the owner let in. They can play the seat, and nothing more."""
    warned: tuple[str, ...] = ()
    """The devices that have yet to answer the warning that another browser has opened this seat."""
    link: str | None = None
    """The hashed key of the personal link."""
    guest_link: str | None = None
    """The hashed key of a link that a guest made, which lets in only more guests."""
    covered: bool = False
    """Whether a bot is playing for this person until they return."""
    ready: bool = False
    wins: int = 0
    child_help: str | None = None
    """One of `CHILD_STEPS`, for a child who cannot read."""
    member: str | None = None
    """The id of this person as a member of the table's group, if they are one."""
    stood_in: bool = False
    """Whether a bot or another person has made some of this seat's choices in this match."""
    seen: int = 0
    """At leisure, the last step of the log that this person has been shown. At any other table, the step at
    which the computer last began to play for them."""

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def character(self) -> str | None:
        return self.avatar if self.avatar in CAST else None

    @property
    def own_devices(self) -> tuple[str, ...]:
        return _except(self.devices, *self.guests)

    def devices_after(self, device: str) -> tuple[str, ...]:
        return self.devices[self.devices.index(device) + 1 :]

    def without(self, *devices: str) -> "Player":
        return replace(
            self,
            devices=_except(self.devices, *devices),
            guests=_except(self.guests, *devices),
            warned=_except(self.warned, *devices),
        )


@dataclass(frozen=True)
class Departure:
    """A person, or some of a person's browsers, that no longer have a seat at a shared table."""

    person: Player
    """The player as they last sat, without the devices that have since taken a seat or forgotten
    the table."""
    reason: WhyUnseated
    stand_in: int | None = None
    """The id of the bot that took over their cards in this match."""
    untold: tuple[str, ...] = ()
    """The devices that have yet to acknowledge this departure."""
    given_away: int | None = None
    """The seat that they left in this match, if another person has since taken it."""

    def told(self, device: str) -> "Departure":
        return replace(self, untold=_except(self.untold, device))

    def without(self, device: str) -> "Departure":
        return replace(self.told(device), person=self.person.without(device))


def _except(devices: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    return tuple(device for device in devices if device not in unwanted)


def same_name(one: str, other: str) -> bool:
    """Compare names ignoring case and invisible marks, but not accents: Peña is PEÑA, and is not Pena."""
    return name_key(one) == name_key(other)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Is the same for names that `same_name` takes for one."""
    seen = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", seen).casefold())

"""The tally between people who send each other challenges.

A challenge and its answer say the same thing: this person played these cards in this way. Each person keeps
the first try of everyone whom they have heard from. A duel is their own try beside another's, at one deal.
Two people who have opened each other's links therefore agree, in whatever order and however often they did.

A link has no account behind it. It carries its sender's `marks`, random ids that tell their links from those
of a namesake.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cinquillo.protocol.duels import MAX_MARKS, KeptTry, Tally, Verdict
from cinquillo.protocol.fields import unused_name
from cinquillo.table import tokens


def id_of(tried: KeptTry) -> str:
    return tried.cards if tried.mine else tokens.id_from(f"{tried.cards}/{min(tried.marks)}")


def combined(*tries: KeptTry) -> KeptTry:
    """One person's earliest try, with their latest name and all their marks."""
    first = min(tries, key=lambda each: (each.played_ms, each.challenge))
    named = max(tries, key=lambda each: (each.named_ms, each.name, each.avatar))
    marks = sorted({mark for each in tries for mark in each.marks})[:MAX_MARKS]
    return replace(first, name=named.name, avatar=named.avatar, named_ms=named.named_ms, marks=marks)


@dataclass
class Rival:
    tally: Tally
    tries: dict[str, KeptTry]
    """The try that counts, by its cards."""
    entries: list[str]
    """The ids of all the tries kept of this rival."""


class Duels:
    """All the tries that one person keeps."""

    def __init__(self, tries: Iterable[KeptTry]) -> None:
        self._tries = [*tries]
        self.mine = {each.cards: each for each in self._tries if each.mine}
        self.marks = {mark for each in self.mine.values() for mark in each.marks}

    def verdict(self, theirs: KeptTry) -> Verdict | None:
        if not (mine := self.mine.get(theirs.cards)):
            return None
        return "level" if mine.merit == theirs.merit else "ahead" if mine.merit > theirs.merit else "behind"

    def signing(self, tried: KeptTry, name: str, avatar: str, now_ms: int, new_mark: str) -> KeptTry:
        """The person's own try, ready to send. A new name is dated after the last, whatever the clock
        says."""
        me = combined(tried, *self.mine.values())
        named_ms = me.named_ms if (me.name, me.avatar) == (name, avatar) else max(now_ms, me.named_ms + 1)
        return replace(tried, name=name, avatar=avatar, named_ms=named_ms, marks=me.marks or [new_mark])

    def rivals(self) -> list[Rival]:
        """Everyone else, in the order in which they first played."""
        rivals: list[Rival] = []
        names: set[str] = set()
        for tries in sorted(
            self._by_person(), key=lambda some: min((it.played_ms, id_of(it)) for it in some)
        ):
            first: dict[str, KeptTry] = {}
            for each in tries:
                first[each.cards] = combined(each, first.get(each.cards, each))
            who, verdicts = combined(*tries), [*map(self.verdict, first.values())]
            names.add(name := who.name and unused_name(who.name, names.__contains__))
            won, level, lost = verdicts.count("ahead"), verdicts.count("level"), verdicts.count("behind")
            tally = Tally(who.marks[0], name, who.avatar, won, level, lost)
            rivals.append(Rival(tally, first, [*map(id_of, tries)]))
        return rivals

    def _by_person(self) -> list[list[KeptTry]]:
        """Tries that share a mark are one person's. Any from the keeper's own other devices are left out."""
        same: dict[str, frozenset[str]] = {}
        theirs = [each for each in self._tries if not each.mine]
        for each in theirs:
            marks = frozenset(each.marks).union(*(same.get(mark, ()) for mark in each.marks))
            same |= dict.fromkeys(marks, marks)
        people: dict[frozenset[str], list[KeptTry]] = {}
        for each in theirs:
            people.setdefault(same[each.marks[0]], []).append(each)
        return [tries for marks, tries in people.items() if not marks & self.marks]

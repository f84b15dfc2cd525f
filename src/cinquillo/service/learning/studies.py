"""Going over past matches with the coach, and the skill that they add up to."""

import json
from functools import partial

from cinquillo import read_record
from cinquillo.coach.replay import finished_rounds, positions
from cinquillo.coach.skill import loss_of, skill_of
from cinquillo.protocol.fields import MIXED, HexId
from cinquillo.protocol.replies import Accuracy, MySkill
from cinquillo.protocol.requests import PastMatch
from cinquillo.service.calls import call
from cinquillo.service.learning.coaching import Coaching
from cinquillo.service.learning.puzzles import Puzzles
from cinquillo.service.locks import Locks
from cinquillo.service.person.history import History
from cinquillo.service.person.past_matches import read_losses
from cinquillo.service.ports import Ports

ROUNDS_JUDGED = 12
MATCHES_STUDIED = 20
"""How many of the latest matches a client is asked to study, to spare a phone's battery.

Older matches still count if they have been studied.
"""
MATCHES_COUNTED = 1000


class Studies:
    def __init__(self, ports: Ports, history: History, coaching: Coaching, puzzles: Puzzles) -> None:
        self._store, self._aside = ports.store, ports.analyst.aside
        self._history, self._coaching, self._puzzles = history, coaching, puzzles
        self._locks = Locks()

    @call("accuracy", "POST history/{id}/accuracy", "analyses", repeat="by_caller", slow=True)
    async def study(self, device: str, id: HexId) -> Accuracy:
        """Reviews a past match, and returns how many choices and mistakes the player made.

        The review runs once for each match, though several tabs may ask, and a page that times out asks
        again.
        """
        async with self._locks.hold(f"{device} {id}"):
            entry = await self._history.one(device, id)
            if entry.study and entry.study.losses is not None:
                return Accuracy(entry.study.choices, entry.study.mistakes)
            return await self._go_over(device, id, entry)

    async def _go_over(self, device: str, id: str, entry: PastMatch) -> Accuracy:
        """Reviews the match's last rounds, and keeps what each choice lost, and the clear mistakes."""
        match = await self._aside(partial(read_record, entry.record))
        played = [
            n for n, round in enumerate(finished_rounds(match), 1) if entry.seat not in round.deal.eliminated
        ]
        rounds = await self._aside(lambda: [positions(match, n) for n in played[-ROUNDS_JUDGED:]])
        level = None if entry.level == MIXED else entry.level
        reviews = [await self._coaching.judge(found, entry.seat, level) for found in rounds]
        # This refuses if the match was deleted meanwhile, so that nothing is stored for it.
        await self._history.one(device, id)
        for found, review in zip(rounds, reviews, strict=True):
            await self._puzzles.keep_mistakes(device, found, entry.seat, level, review)
        choices = [choice for review in reviews for choice in review.choices]
        mistakes = sum(choice.verdict == "mistake" for choice in choices)
        losses = json.dumps([loss_of(choice) for choice in choices], separators=(",", ":"))
        await self._store.history.set_study(device, id, len(choices), mistakes, losses)
        return Accuracy(len(choices), mistakes)

    @call("skill", "GET history/skill", "analyses", repeat="by_caller", slow=True)
    async def skill(self, device: str) -> MySkill:
        """Returns the player's skill, worked out from the matches whose accuracy has been asked for."""
        stored = await self._store.history.losses(device, MATCHES_COUNTED)

        def add_up() -> MySkill:
            matches = [(id, played_ms, read_losses(text)) for id, played_ms, text in stored]
            skill = skill_of([(played_ms, losses) for _, played_ms, losses in matches if losses])
            unstudied = [id for id, _, losses in matches[:MATCHES_STUDIED] if losses is None]
            return MySkill(**vars(skill), unstudied=unstudied)

        return await self._aside(add_up)

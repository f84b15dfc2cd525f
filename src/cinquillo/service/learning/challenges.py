"""Sending and receiving challenges and their answers. table/duels.py explains the tally."""

import json

from cinquillo.game.errors import GameError
from cinquillo.game.scoring import keeps_score
from cinquillo.protocol.duels import (
    Duel,
    KeptTry,
    ListedDuel,
    Opponent,
    Opponents,
    Received,
    ReceivedChallenge,
    RivalsTry,
    Sent,
    TryResult,
)
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import HexId, clean_name
from cinquillo.protocol.requests import Guest
from cinquillo.protocol.sync import KeptEntry
from cinquillo.service.calls import call
from cinquillo.service.learning import daily
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import DUELS
from cinquillo.service.stored import UNREADABLE
from cinquillo.service.sync import lives
from cinquillo.service.sync.holdings import Holdings
from cinquillo.service.sync.progress import DuelEntries
from cinquillo.service.tables.tables import Tables
from cinquillo.table import challenge_links, challenge_text, duels, tokens
from cinquillo.table.challenge_text import Seated
from cinquillo.table.tournament_table import check_unsealed
from cinquillo.table.views import rules_state

LATEST_LISTED = 5


class Challenges:
    def __init__(self, ports: Ports, tables: Tables, holdings: Holdings) -> None:
        self._ports, self._tables, self._holdings = ports, tables, holdings
        self._entries = DuelEntries(ports)

    @call("challenge", "POST tables/{id}/challenge", "tables", repeat="always")
    async def send(self, id: str, device: str, sender: Guest | None = None) -> Sent:
        """Keeps the round that has just ended for others to try. After a challenge, this is its answer.

        The sender's name and picture default to those of the seat.
        """
        table = check_unsealed(await self._tables.table(id, device))
        round, held = table.current_match().round, table.held_by(device)
        if not held:
            raise Refusal("not_seated")
        if not round.is_over or (seat := table.seat_of(held[0])) in round.deal.eliminated:
            raise Refusal("round_not_over")
        seated = Seated(round, seat, table.level, table.rivals_of(seat))
        played = challenge_text.try_of(seated, self._ports.now_ms(), mine=True)
        known = await self._entries.duels_of(device)
        first = known.mine.get(played.cards, played)
        sent = await self._send(
            device, known, first, sender or Guest(name=held[0].name, avatar=held[0].avatar)
        )
        sent.earlier = first.challenge != played.challenge
        return sent

    @call("sendDuel", "POST duels/{id}/challenge", "tables", repeat="always")
    async def send_again(self, device: str, id: HexId, sender: Guest) -> Sent:
        """Gives the link to the caller's try at a duel's cards, with no need of its table."""
        known = await self._entries.duels_of(device)
        if id not in known.mine:
            raise Refusal("not_found")
        return await self._send(device, known, known.mine[id], sender)

    async def _send(self, device: str, known: duels.Duels, tried: KeptTry, sender: Guest) -> Sent:
        ports, name = self._ports, clean_name(sender.name)
        if daily.day_challenged(tried.challenge, ports.clock.now()):
            raise Refusal("todays_deal")
        tried = known.signing(tried, name, sender.avatar, ports.now_ms(), tokens.new_id(ports.random))
        await self._entries.merge(device, tried.cards, tried)
        known = await self._entries.duels_of(device)
        duel = _duel(known, tried)
        text = challenge_text.signed(known.mine[tried.cards], is_answer=bool(duel.rivals))
        return Sent(
            await ports.store.challenges.add(tokens.id_from(device + text), text, ports.now_ms()), duel
        )

    @call("receiveChallenge", "POST duels", "tables", repeat="always")
    async def receive(self, device: str, link: ReceivedChallenge) -> Received:
        """Notes the try in a challenge or an answer, and gives the duel. It opens no table."""
        text = await self._tables.challenge_text(link.challenge)
        try:
            theirs = challenge_text.senders_try(text)
        except (GameError, *UNREADABLE) as error:
            raise Refusal("bad_challenge") from error
        if not theirs or daily.day_challenged(text, self._ports.clock.now()):
            return Received(None)
        known = await self._entries.duels_of(device)
        if not (is_own := bool(known.marks.intersection(theirs.marks))):
            await self._entries.merge(device, duels.id_of(theirs), theirs)
            known = await self._entries.duels_of(device)
        return Received(_duel(known, theirs), is_own, "answer" in json.loads(text))

    @call("rivals", "GET rivals", repeat="always")
    async def rivals(self, device: str) -> Opponents:
        """Returns the tally with everyone whose challenge or answer the caller has opened."""
        known, rivals = await self._entries.duels_of(device), []
        for rival in known.rivals():
            tries = sorted(rival.tries.values(), key=lambda each: -each.played_ms)[:LATEST_LISTED]
            latest = [
                ListedDuel(
                    challenge_links.pack(challenge_text.signed(each)),
                    each.game,
                    each.played_ms,
                    known.verdict(each),
                )
                for each in tries
            ]
            rivals.append(Opponent(rival.tally, latest))
        return Opponents(sorted(rivals, key=lambda each: -each.latest[0].played_ms))

    @call("forgetRival", "DELETE rivals/{id}", repeat="always")
    async def forget(self, device: str, id: HexId) -> None:
        """Deletes a rival's name and tries, on all of the caller's devices."""
        rivals = (await self._entries.duels_of(device)).rivals()
        keys = [f"{DUELS}/{entry}" for rival in rivals if rival.tally.id == id for entry in rival.entries]
        deletions = await lives.deletions(self._ports.store, device, keys)
        await self._holdings.merge(device, [KeptEntry(each.key, None, each.value) for each in deletions])


def _duel(known: duels.Duels, tried: KeptTry) -> Duel:
    """The duel at the cards of `tried`, whose player comes first if they are a rival."""
    found = [(rival.tally, it) for rival in known.rivals() if (it := rival.tries.get(tried.cards))]
    found.sort(key=lambda pair: not {*pair[1].marks} & {*tried.marks})
    rules = challenge_text.dealt_in(json.loads(tried.challenge)).round.rules
    mine = known.mine.get(tried.cards)

    def result(of: KeptTry) -> TryResult:
        won, score, left = of.merit
        return TryResult(bool(won), -left, rules.sign * score if keeps_score(rules) else None)

    rivals = [RivalsTry(tally, result(it), known.verdict(it)) for tally, it in found]
    return Duel(tried.cards, rules_state(rules), result(mine) if mine else None, rivals)

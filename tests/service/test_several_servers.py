"""Servers that share a store, with a clock and a post between them that the test controls."""

import asyncio
from contextlib import closing, nullcontext
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.game.errors import GameError
from cinquillo.protocol.commands import Play
from cinquillo.protocol.errors import Refusal
from cinquillo.service import Service
from cinquillo.service.cluster.peers import TableUpdate, notice_of
from cinquillo.service.cluster.probes import Probe
from cinquillo.service.cluster.servers import SeveralServers
from cinquillo.service.cluster.shared_state import SharedState, read_state, write_state
from cinquillo.service.ports.clocks import SteppedClock
from cinquillo.service.ports.tables import Sharing, Write
from cinquillo.store import SqlStore
from cinquillo.store.cluster import queries
from cinquillo.table.events import Step
from tests.service.house import House
from tests.service.notified import RecordingNotifier
from tests.service.strangers import ask, room


class Peer(House):
    """A server, which is also its own store and `Peers`."""

    def __init__(self, site, name):
        self.site, self.name, self.post, self.writes = site, name, [], 0
        self.run, self.clock, self.store, self.pages = site.run, site.clock, site.store, {}
        self.tables = copy(site.store.tables)
        self.tables.save = self.save
        self.read_update = site.store._query(queries.read_update)
        cluster = SeveralServers(self, self.clock)
        self.service = Service(
            self, site.analyst, self.clock, random=site.random, cluster=cluster, notifier=site.notifier
        )
        cluster.start(self.service)

    def __getattr__(self, name):
        return getattr(self.store, name)

    table = property(lambda self: self.site.table, lambda self, id: setattr(self.site, "table", id))
    alive = property(lambda self: frozenset(self.site.alive))

    async def save(self, write):
        await self.store.tables.save(write)
        self.writes += 1
        for name in self.alive.intersection(write.sharing.recipients if write.sharing else ()):
            self.site.alive[name].post.append((write.id, notice_of(write)))

    def announce(self, topic):
        self.site.announced.append(topic)
        for peer in self.site.alive.values():
            if peer is not self:
                peer.inbox.topic_changed(topic)

    def start(self, inbox):
        self.inbox = inbox

    async def dismiss(self, device):
        pass

    async def wait_until_connected(self):
        pass

    async def dead_among(self, servers):
        return set(servers) - self.alive

    def lock(self, key):
        return nullcontext()

    def wait(self, seconds):
        self.site.wait(seconds)


class Site:
    def __init__(self, store, run):
        self.store, self.run, self.random, self.table = store, run, Random(0), None
        self.clock, self.analyst = SteppedClock(lambda: 1_800_000_000), DirectAnalyst()
        self.notifier, self.announced = RecordingNotifier(), []
        self.alive = {name: Peer(self, name) for name in "abc"}

    def wait(self, seconds=0):
        for pause in (0, *[0.5] * int(2 * seconds)):
            self.run(self.clock.sleep(pause))
            while self.deliver():
                self.run(self.clock.sleep(0))

    def deliver(self):
        """Gives each server its next notice. Returns whether there was any."""
        waiting = [peer for peer in self.alive.values() if peer.post]
        for peer in waiting:
            peer.inbox.table_written(*peer.post.pop(0))
        return bool(waiting)

    def lose(self, peer, *, paused=False):
        """One that is paused does not know, and keeps its timers."""
        del self.alive[peer.name]
        if not paused:
            peer.service.loaded_tables.close()
        for other in self.alive.values():
            other.inbox.servers_died()
        self.wait()


@pytest.fixture
def site(tmp_path):
    with closing(SqlStore(tmp_path)) as store, asyncio.Runner() as runner:
        yield Site(store, runner.run)


def family(site, **wanted):
    """Ana's page is on the first server, Blas's on the second, and the third has nobody."""
    a, b, c = site.alive.values()
    a.open("Ana", shared=True, **wanted)
    site.wait()
    b.connect("Blas")
    b.send("Blas", "sit", name="Blas")
    site.wait()
    return a, b, c


def public(state):
    return replace(state, you=None)


def until_turn(site, peer, device, other, its_device):
    while not peer.state(device).you.legal_moves:
        if legal := other.state(its_device).you.legal_moves:
            other.send(its_device, "play", move=legal[0])
        site.wait(0.5)


def test_presence_phrases_and_hosting_are_the_same_on_every_server(site):
    a, b, c = family(site)
    b.send("Blas", "say", phrase="hello")
    site.wait(11)
    assert public(a.state("Ana")) == public(b.state("Blas"))
    assert ([seat.away for seat in a.state("Ana").seats[:2]], a.state("Ana").notices[-1].phrase) == (
        [False] * 2,
        "hello",
    )
    a.disconnect("Ana")
    site.wait(11)
    assert (b.state("Blas").seats[0].away, b.state("Blas").host) == (True, b.state("Blas").seats[1].id)
    c.connect("Ana")
    site.wait()
    assert (b.state("Blas").seats[0].away, b.state("Blas").host) == (False, b.state("Blas").seats[0].id)


def test_a_lost_seat_and_a_guest_are_known_on_every_server(site):
    a, b, c = family(site)
    a.send("Ana", "remove", player=2)
    site.wait()
    assert [each.reason for each in b.state("Blas").you.unseated] == ["removed"]
    for peer, device, request in [(b, "Blas", {"name": "Blas"}), (c, "Guest", {"player": 3})]:
        peer.connect(device)
        peer.send(device, "ask", **request)
        site.wait()
        a.send("Ana", "answer", ask=a.state("Ana").asks[0].id, allow=True)
        site.wait()
    assert (b.state("Blas").you.warned, c.state("Guest").you.guest) == ([1], [1])
    b.send("Blas", "keep_seat")
    site.wait()
    assert [each.reason for each in c.state("Guest").you.unseated] == ["shut_out"]


def test_a_server_with_nobody_at_a_table_hears_nothing_and_yet_answers_with_the_latest(site):
    a, b, c = family(site)
    c.connect("Ana")
    c.disconnect("Ana")
    site.wait(11)
    a.send("Ana", "deal")
    assert (len(b.post), c.post) == (1, [])
    assert c.state("Ana").step == a.state("Ana").step == 1


@pytest.mark.parametrize("seed", [None, 987654321])
def test_news_gives_away_neither_a_deal_nor_a_seed(site, seed):
    a, b, _ = family(site, seed=seed)
    a.send("Ana", "set_options", turn_seconds=15)
    a.send("Ana", "deal")
    (_, seating), (_, deal) = b.post
    assert (bool(seating.row), deal.steps, deal.row) == (seed is None, (), None)


def test_a_notice_carries_a_move_at_a_seeded_table_but_never_its_row(site):
    a, b, _ = family(site, seed=987654321)
    a.send("Ana", "deal")
    site.wait()
    until_turn(site, a, "Ana", b, "Blas")
    a.send("Ana", "play", move=a.state("Ana").you.legal_moves[0])
    a.send("Ana", "remove", player=2)
    (_, move), (_, removal) = b.post
    assert ([step.kind for step in move.steps], move.row, removal.row) == (["move"], None, None)


def test_a_notice_leaves_out_the_row_of_a_table_with_a_set_position(site):
    a, b, _ = site.alive.values()
    a.open("Ana", kind="daily", seed=None)
    b.connect("Ana")
    site.wait()
    a.send("Ana", "leave")
    assert {update.row for _, update in b.post} == {None}


def test_a_write_is_kept_out_of_notices_unless_it_is_marked_public():
    write = Write("table", 2, [Step(1, "deal", "every hand")], sharing=Sharing("{}", ["b"]))
    assert notice_of(write) == TableUpdate(2)


def test_the_shared_state_reads_back_equal_and_a_damaged_one_reads_as_empty(site):
    a, b, c = family(site)
    b.send("Blas", "say", phrase="hello")
    c.connect("Tablet")
    c.send("Tablet", "ask", player=2)
    site.wait()
    opened = site.run(a.service.loaded_tables.get(site.table))
    state = SharedState(servers={"a": ["Ana"]}, probes={"Ana": Probe(2, 1)})
    state = state.updated(opened.table, opened.presence, changed=True, server_died=False)
    assert all([state.due, state.activity.asks, state.activity.notices, state.activity.acted])
    text = write_state(state)
    assert read_state(text) == state
    for damaged in (None, text[:-9], "[]", text.replace('"idle"', '"odle"')):
        assert read_state(damaged) == SharedState()


def test_a_move_sent_to_two_servers_is_played_once_even_before_the_news_arrives(site):
    a, b, _ = family(site)
    a.send("Ana", "deal")
    until_turn(site, a, "Ana", b, "Blas")
    b.connect("Ana")
    site.wait()
    state = a.state("Ana")
    move = Play("play", state.step, state.you.legal_moves[0])
    site.run(a.pages["Ana"].command(move))
    with pytest.raises(Refusal, match="stale"):
        site.run(b.pages["Ana"].command(move))
    assert b.state("Ana").match == a.state("Ana").match


def test_one_server_runs_the_bots_and_another_takes_over_when_it_dies(site):
    a, b, _ = family(site)
    a.send("Ana", "set_options", turn_seconds=15)
    a.send("Ana", "deal")
    written = b.writes
    site.wait(40)
    step = b.state("Blas").step
    assert (step > 5, b.writes) == (True, written)
    site.lose(a)
    site.wait(5)
    assert (b.state("Blas").step > step, b.state("Blas").seats[0].away) == (True, False)
    site.wait(6)
    assert b.state("Blas").seats[0].away


def test_a_paused_server_that_wakes_writes_nothing_stale(site):
    a, b, _ = family(site)
    a.send("Ana", "set_options", turn_seconds=15)
    a.send("Ana", "deal")
    until_turn(site, b, "Blas", a, "Ana")
    site.lose(a, paused=True)
    b.send("Blas", "play", move=b.state("Blas").you.legal_moves[0])
    site.wait(16)  # the turn timer that the paused server still has would cover Blas
    assert not b.state("Blas").seats[1].covered


def test_a_countdown_is_the_same_everywhere(site):
    a, b, c = family(site)
    a.send("Ana", "set_options", turn_seconds=30)
    a.send("Ana", "deal")
    until_turn(site, b, "Blas", a, "Ana")
    site.wait(12)
    assert a.state("Ana").countdown == b.state("Blas").countdown == c.state("").countdown <= 18


@pytest.mark.parametrize("looking", [True, False])
def test_a_seat_is_asked_for_on_one_server_and_its_holder_is_probed_on_another(site, looking):
    a, b, c = family(site)
    a.send("Ana", "deal")
    c.connect("Tablet")
    c.send("Tablet", "ask", player=c.state("Tablet").seats[1].id)
    site.wait(11)
    (ask,) = a.state("Ana").asks

    async def page_answers():
        while b.post:
            b.inbox.table_written(*b.post.pop(0))
        await site.clock.sleep(0)
        assert b.pages["Blas"].probed
        b.pages["Blas"].hear(looking=looking)

    site.clock.call_later(1, page_answers)
    with pytest.raises(Refusal, match="seat_in_use") if looking else nullcontext():
        a.send("Ana", "answer", ask=ask.id, allow=True)
    site.wait()
    assert c.state("Tablet").you.seats == ([] if looking else [1])


def test_a_table_that_is_deleted_and_made_again_is_not_taken_for_the_old_one(site):
    a, b, _ = site.alive.values()
    first = a.open("Ana", kind="daily", seed=None)
    a.finish_round("Ana")
    b.connect("Ana")
    site.wait()
    site.run(a.service.history.delete("Ana"))
    assert a.open("Ana", kind="daily", seed=None) == first
    b.disconnect("Ana")
    assert b.state("Ana").match.result is None


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_in_whatever_order_all_come_to_one_state(site, seed):
    random, (a, *_) = Random(seed), family(site, game=["classic", "pujas"][seed % 2])
    for _ in range(250):
        peer, device = random.choice([*site.alive.values()]), random.choice(["Ana", "Blas", "Cris"])
        state = peer.state(device)
        wishes = [("play", {"move": move}) for move in state.you.legal_moves[:1]] * 8
        wishes += [("answer", {"ask": ask.id, "allow": False}) for ask in state.asks]
        wishes += [("deal", {}), ("ready", {}), ("say", {"phrase": "hello"}), ("ask", {"player": 1})]
        kind, fields = random.choice(wishes)
        try:
            peer.send(device, kind, **fields)
        except (Refusal, GameError) as error:
            assert error.code not in ("conflict", "match_damaged")
        if random.random() < 0.3:
            peer.disconnect(device)
        if random.random() < 0.3:  # or else the news is late
            site.wait(random.choice([0, 1, 12]))
            states = [public(page.state()) for each in site.alive.values() for page in each.pages.values()]
            assert all(each == states[0] for each in states)
    assert a.state("Ana").step > 30
    for peer in site.alive.values():
        peer.disconnect(*list(peer.pages))
    site.wait(11)
    written = [peer.writes for peer in site.alive.values()]
    site.wait(100)
    assert [peer.writes for peer in site.alive.values()] == written


def test_the_room_has_one_queue_and_a_match_outlives_the_server_that_seated_it(site):
    a, b, c = site.alive.values()
    for _ in range(5):
        ask(a, "Ana")
        ask(b, "Blas")
        site.wait(1)
    site.lose(a)
    for _ in range(8):
        tables = {ask(c, "Ana").table, ask(b, "Blas").table}
        site.wait(1)
    (site.table,) = {ask(c, "Ana").table, ask(b, "Blas").table} - {None}
    assert tables <= {site.table, None}
    c.connect("Ana")
    site.wait(1)
    site.lose(c)
    b.run(b.service.loaded_tables.resume_unattended())
    while room(b, "Ana").place.table:
        site.wait(30)
    assert [room(b, device).matches for device in ("Ana", "Blas")] == [1, 1]

"""Carrying out a command: who may give it, and what it changes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from hmac import compare_digest

from cinquillo import IllegalMove, Rules
from cinquillo.protocol.errors import Refusal
from cinquillo.table import commands, play, seating, tokens
from cinquillo.table.player import Player
from cinquillo.table.room import Room
from cinquillo.table.table import Table


@dataclass
class Order:
    """One command from one device. Nothing changes until the table that `carry_out` gives is stored."""

    table: Table
    room: Room
    device: str
    once_stored: list[Callable[[], object]] = field(default_factory=list)
    link_key: str | None = None

    def carry_out(self, command: commands.Command) -> Table:
        table = self.table
        if isinstance(command, commands.Play | commands.Advance):
            self._me()
            if command.step != table.step:
                raise Refusal("stale")
        match command:
            case commands.Play():
                return self._play(command.move)
            case commands.TakeBack():
                self._me()
                return play.take_back(table, command.to)
            case commands.Advance(type="ready"):
                return self._ready()
            case commands.Advance(type="skip"):
                return self._skip()
            case commands.Sit():
                return self._sit(command)
            case commands.Plain(type="withdraw"):
                self.once_stored.append(partial(self.room.asks.pop, self.device, None))
                return table
            case commands.Plain():
                return self._about_my_seat(command.type)
            case commands.Say():
                self.once_stored.append(partial(self.room.say, self.device, self._me(), command.phrase))
                return table
            case commands.UseLink():
                return self._use_link(command.key)
            case commands.Ask():
                return self._ask(command)
            case commands.Answer():
                return self._answer(command)
        self._check_host()
        if table.kind != "match" and not _suits_practice(command):
            raise Refusal("match_in_play")
        return self._manage(command)

    def must_be_away(self, command: commands.Command) -> Player | None:
        """The person whose seat this command would hand to another browser without their word."""
        if not (isinstance(command, commands.Answer) and command.allow):
            return None
        self._me()
        holder = self.table.player(self.room.find_ask(command.ask)[1].player)
        return holder if holder.is_person and self.device not in holder.devices else None

    def _me(self) -> Player:
        held = self.table.held_by(self.device)
        if not held:
            raise Refusal("not_seated")
        return next((player for player in held if player == self.table.to_move()), held[0])

    def _check_host(self) -> None:
        host = self.room.host(self.table)
        if not host or self.device not in host.devices:
            raise Refusal("host_only")

    def _announce(self, kind: str, player: Player) -> None:
        self.once_stored.append(partial(self.room.announce, kind, player))

    def _play(self, move: str) -> Table:
        me = self._me()
        if me != self.table.to_move() and not play.current_match(self.table).round.is_over:
            raise Refusal("not_your_turn")
        return play.play_move(self.table.with_player(me, covered=False) if me.covered else self.table, move)

    def _ready(self) -> Table:
        table, match = self.table, play.current_match(self.table)
        if not (table.is_playing and match.round.is_over):
            raise IllegalMove("round_not_over" if table.is_playing else "match_over")
        for player in table.held_by(self.device):
            table = table.with_player(player, ready=True, covered=False)
        return table if awaited(table, self.room) else play.next_round(table)

    def _skip(self) -> Table:
        if not play.only_bots_left(self.table):
            raise Refusal("people_playing")
        self.once_stored.append(partial(setattr, self.room, "hurrying", True))
        return self.table

    def _sit(self, command: commands.Sit) -> Table:
        if not self.table.is_shared or (self.table.held_by(self.device) and not command.same_device):
            raise Refusal("already_seated")
        if self.device in self.table.removed:
            raise Refusal("removed")
        return seating.sit(self.table, self.device, command.name, command.avatar)

    def _about_my_seat(self, action: str) -> Table:
        table, me = self.table, self._me()
        if action == "keep_seat":
            return seating.keep_seat(table, self.device)
        if action == "new_link":
            self.link_key = tokens.new_token()
            return table.with_player(me, link=tokens.hashed(self.link_key))
        for player in table.held_by(self.device):
            if action == "leave":
                table = seating.stand_up(table, player)
                self._announce("left", player)
            else:
                table = table.with_player(player, covered=False)
        return table

    def _use_link(self, key: str) -> Table:
        for person in self.table.people:
            if person.link and compare_digest(person.link, tokens.hashed(key)):
                return self._rejoin(person, self.device)
        raise Refusal("bad_link")

    def _rejoin(self, person: Player, device: str) -> Table:
        if device not in person.devices:
            self._announce("rejoined", person)
        return seating.add_device(self.table, person, device)

    def _ask(self, command: commands.Ask) -> Table:
        if self.table.held_by(self.device):
            raise Refusal("already_seated")
        player = self.table.player(command.player)
        if not player.is_person:
            seating.check_name_free(self.table, command.name)
        self.once_stored.append(partial(self.room.ask, self.device, player, command.name, command.avatar))
        return self.table

    def _answer(self, command: commands.Answer) -> Table:
        self._me()
        device, ask = self.room.find_ask(command.ask)
        player = self.table.player(ask.player)
        if not player.is_person:
            self._check_host()
        self.once_stored.append(partial(self.room.asks.pop, device, None))
        if not command.allow or self.table.held_by(device):
            return self.table
        if player.is_person:
            return self._rejoin(player, device)
        seating.check_name_free(self.table, ask.name)
        table = seating.seat_person(self.table, self.table.seat_of(player), device, ask.name, ask.avatar)
        self._announce("joined", table.held_by(device)[0])
        return table

    def _manage(self, command: commands.Command) -> Table:
        table = self.table
        match command:
            case commands.Advance(type="deal"):
                return play.start_match(table)
            case commands.Advance(type="end_match"):
                if table.to_move():
                    raise IllegalMove("round_not_over")
                return replace(table, match=None)
            case commands.AboutPlayer(type="remove"):
                player = table.player(command.player)
                if player.is_person:
                    self._announce("removed", player)
                    return seating.remove(table, player, self.device)
                return seating.stand_up(seating.between_matches(table), player)
            case commands.AboutPlayer():
                play.current_match(table)
                player = table.player(command.player)
                return table.with_player(player, covered=player.is_person)
            case commands.AddBot():
                if command.seat >= len(table.seats) or table.seats[command.seat]:
                    raise Refusal("stale")
                return seating.seat_bot(table, command.seat)
            case commands.Swap():
                return seating.swap(table, *command.seats)
            case commands.SetRules():
                return seating.set_rules(table, Rules.preset(command.game, **command.house))
        assert isinstance(command, commands.SetOptions)
        if command.level:
            table = seating.set_level(table, command.level)
        if command.turn_seconds is not None:
            table = replace(table, turn_seconds=command.turn_seconds or None)
        hints = table.hints if command.hints is None else command.hints
        return replace(table, pace=command.pace or table.pace, hints=hints)


def _suits_practice(command: commands.Command) -> bool:
    """A lesson's or a challenge's rules, seats and level are part of it."""
    return command.type == "deal" or (isinstance(command, commands.SetOptions) and not command.level)


def awaited(table: Table, room: Room) -> list[Player]:
    """The people whom the next round still waits for."""
    out = play.current_match(table).eliminated
    return [
        person
        for person in table.people
        if not (person.ready or person.covered or table.seat_of(person) in out) and room.is_present(person)
    ]

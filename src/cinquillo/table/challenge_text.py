"""A finished round as the text of a challenge. A text may come from a link, so nothing in it is trusted."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from cinquillo import Round, Rules
from cinquillo.bots.levels import find_level, find_player
from cinquillo.game.deal import check_seat
from cinquillo.protocol.duels import MAX_MARKS, KeptTry
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import AVATARS, CUSTOM, clean_name
from cinquillo.table import tokens
from cinquillo.table.attempt import choices_in, played_out
from cinquillo.table.log import deal_text, read_deal

_SIGNED = ("name", "avatar", "marks", "played_ms", "named_ms")


class Seated(NamedTuple):
    """A round, the seat that the challenge is played from, and the rivals' level."""

    round: Round
    seat: int
    level: str
    rivals: tuple[str, ...] = ()
    """The character or level in each of the other seats, unless they are all of `level`."""


def dealt_in(challenge: dict[str, Any]) -> Seated:
    dealt = read_deal(Rules.preset(challenge["game"], **challenge["house"]), challenge["deal"])
    check_seat(dealt.rules, seat := challenge["seat"])
    if seat in dealt.deal.eliminated:
        raise Refusal("bad_challenge")
    level = CUSTOM if challenge["level"] == CUSTOM else find_level(challenge["level"])
    rivals = tuple(CUSTOM if each == CUSTOM else find_player(each) for each in challenge.get("rivals", ()))
    if len(rivals) not in (0, dealt.rules.players - 1):
        raise Refusal("bad_challenge")
    return Seated(dealt, seat, level, rivals)


def played_in(text: str) -> Seated:
    dealt = dealt_in(challenge := json.loads(text))
    return dealt._replace(round=played_out(dealt.round, challenge["choices"]))


def try_of(played: Seated, played_ms: int, *, mine: bool) -> KeptTry:
    round, seat, level, rivals = played
    rules, left = round.rules, len(round.hands[seat])
    cards = {
        "game": rules.game,
        "house": rules.house_rules,
        "deal": deal_text(Round(round.deal)),
        "seat": seat,
        "level": level,
        **({"rivals": rivals} if rivals else {}),
    }
    return KeptTry(
        cards=tokens.id_from(json.dumps(cards, sort_keys=True)),
        mine=mine,
        challenge=json.dumps(cards | {"name": "", "left": left, "choices": choices_in(round)}),
        game=rules.game,
        merit=[int(seat in round.winners), rules.sign * round.scores[seat], -left],
        played_ms=played_ms,
    )


def signed(tried: KeptTry, *, is_answer: bool = False) -> str:
    """The text to send, which says who played and when."""
    who = {name: getattr(tried, name) for name in _SIGNED}
    return json.dumps(json.loads(tried.challenge) | who | ({"answer": True} if is_answer else {}))


def senders_try(text: str) -> KeptTry | None:
    """Reads a `signed` text, by replaying it. Gives None for a challenge from release 1.1 or earlier."""
    if "marks" not in (challenge := json.loads(text)):
        return None
    name, avatar, marks, played_ms, named_ms = (challenge[each] for each in _SIGNED)
    if not (
        avatar in AVATARS
        and 0 < len(marks) <= MAX_MARKS
        and all(map(tokens.is_id, marks))
        and all(type(each) is int and 0 <= each < 2**43 for each in (played_ms, named_ms))
    ):
        raise Refusal("bad_challenge")
    tried = try_of(played_in(text), played_ms, mine=False)
    return replace(tried, name=clean_name(name), avatar=avatar, marks=sorted({*marks}), named_ms=named_ms)

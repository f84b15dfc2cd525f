"""An app and its server exchange entries only at the same VERSION, so that must rise with what they share."""

from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

from cinquillo.bots import CAST, LEVELS
from cinquillo.coach.puzzles import shipped
from cinquillo.game.house_rules import HOUSE_RULES
from cinquillo.game.presets import PRESETS
from cinquillo.locales import LANGUAGES
from cinquillo.protocol import fields as choices
from cinquillo.protocol.sync import VERSION, Exchange, Exchanged
from cinquillo.service.sync.source import stamp_of
from cinquillo.table.journey import STOPS
from cinquillo.table.kinds import KINDS

FINGERPRINTS = {1: "bf274c62", 2: "82016911", 3: "9e485461"}


def shape(kind):
    if is_dataclass(kind):
        return {each.name: shape(get_type_hints(kind)[each.name]) for each in fields(kind)}
    return [part if isinstance(part, str) else shape(part) for part in get_args(kind)]


def test_the_version_rises_when_an_older_app_could_misread_an_entry(house):
    entries = {name: shape(source.value_type) for name, source in house.service.holdings.sources.items()}
    names = [PRESETS, HOUSE_RULES, KINDS, LEVELS, CAST, LANGUAGES, shipped()]
    names += [choices.AVATARS, choices.FELTS, choices.BACKS, choices.PACES, choices.CHILD_STEPS]
    names += [[f"{stop.prize} {stop.prize_kind} {stop.rules} {stop.rivals}" for stop in STOPS.values()]]
    now = stamp_of([entries, shape(Exchange), shape(Exchanged), [sorted(each) for each in names]])
    assert FINGERPRINTS[VERSION] == now, "raise VERSION, and add its fingerprint here"

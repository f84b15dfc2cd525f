"""The rules in force, in sentences. The table's panel and `cinquillo rules` both show these.

A house rule with `told` has a sentence of its own: `rules.NAME`, or `rules.NAME.off` while it is 0 or false,
if there is one. `.SCORING` or `.teams` after the name gives the wording for such a game.
"""

from collections.abc import Iterator

from cinquillo import Rules
from cinquillo.game.house_rules import HOUSE_RULES
from cinquillo.game.scoring import keeps_score
from cinquillo.locales.catalogue import Catalogue


def describe(rules: Rules, say: Catalogue) -> list[str]:
    return [sentence for _, sentence in by_topic(rules, say)]


def by_topic(rules: Rules, say: Catalogue) -> list[tuple[str, str]]:
    """The rules as pairs of a topic and a sentence. The page's How to play sorts them into
    chapters by topic."""
    opening = rules.opening_card
    params = vars(rules) | {
        "count": rules.rounds or rules.target,
        "card": opening and say.the_card(opening),
        "rank": say.rank(rules.pack.family, rules.anchor),
    }

    def told(*keys: str | None) -> list[str]:
        return [say(f"rules.{key}", **params) for key in keys if key]

    def only(condition: object, key: str) -> str | None:
        return key if condition else None

    draws, leader, note = rules.has_stock, rules.anchor == "leader", f"game.{rules.game}.note"
    topics = [
        ("game", [say(note)] if note in say else []),
        ("deal", told(f"deck.{rules.deck}", f"direction.{rules.direction}")),
        ("dealer", _own_sentences(rules, say, "dealer")),
        ("deal", told(only(rules.teams, "teams"), only(rules.auctions, "set_aside"))),
        ("deal", told("deal.stock" if draws else "deal.all")),
        ("deal", _own_sentences(rules, say, "deal")),
        ("auction", told(only(rules.auctions, "auction"), only(rules.auctions, "auction.end"))),
        ("start", told("start.leader" if leader else "start.opening" if opening else "start.any")),
        ("start", told(only(draws and opening, "start.in_stock"), only(not leader, "anchor"))),
        ("turn", told("turn.skips" if rules.skips else "turn")),
        ("pass", told("pass.draws" if draws else "pass")),
        ("pass", _own_sentences(rules, say, "pass")),
        ("aim", told(_worded(rules, say, "round"))),
        ("score", told(_worded(rules, say, "score"))),
        ("score", told(only(rules.method.counts_faces, f"values.{rules.pack.family}"))),
        ("score", told(only(rules.auctions, "score.bids"))),
        ("score", _own_sentences(rules, say, "score")),
        ("match", told(_worded(rules, say, "rounds" if rules.rounds else "match"))),
        ("match", told(only(keeps_score(rules), "rounds.ties" if rules.rounds else "match.ties"))),
        ("dagger", told("dagger")),
    ]
    return [(topic, sentence) for topic, sentences in topics for sentence in sentences]


def _worded(rules: Rules, say: Catalogue, key: str, ending: str = "") -> str | None:
    """The most specific form of a key that the catalogue has for this scoring and for teams, if
    it has any."""
    scoring, teams = f".{rules.scoring}", ".teams" * rules.teams
    forms = (f"{key}{form}{ending}" for form in (scoring + teams, scoring, teams, ""))
    return next((form for form in forms if f"rules.{form}" in say), None)


def _own_sentences(rules: Rules, say: Catalogue, place: str) -> Iterator[str]:
    for name, rule in HOUSE_RULES.items():
        value = getattr(rules, name)
        if rule.told == place and (key := _worded(rules, say, name, "" if value else ".off")):
            yield say(f"rules.{key}", count=int(value))

"""The rules in force, in sentences. The table's panel and `cinquillo rules` both show these."""

from cinquillo import Rules
from cinquillo.game.scoring import keeps_score
from cinquillo.locales.catalogue import Catalogue


def describe(rules: Rules, say: Catalogue) -> list[str]:
    opening = rules.opening_card
    params = vars(rules) | {
        "count": rules.rounds or rules.target,
        "card": opening and say.the_card(opening),
        "rank": say.rank(rules.pack.family, rules.anchor),
    }
    sentences = [say(f"rules.{key}", **params) for key in _keys(rules) if key]
    note = f"game.{rules.game}.note"
    return [*([say(note)] if note in say else []), *sentences, say("rules.dagger")]


def _keys(rules: Rules) -> list[str | None]:
    def only(condition: object, key: str) -> str | None:
        return key if condition else None

    draws, leader = rules.has_stock, rules.anchor == "leader"
    return [
        f"deck.{rules.deck}",
        f"direction.{rules.direction}",
        only(rules.teams, "teams"),
        only(rules.auctions, "set_aside"),
        "deal.stock" if draws else "deal.all",
        only(rules.auctions, "auction"),
        only(rules.auctions, "auction.end"),
        "start.leader" if leader else "start.opening" if rules.opening_card else "start.any",
        only(draws and rules.opening_card, "start.in_stock"),
        only(not leader, "anchor"),
        "turn.skips" if rules.skips else "turn",
        "pass.draws" if draws else "pass",
        "round.skips" if rules.skips else "round.teams" if rules.teams else "round",
        f"score.{rules.scoring}" + ".teams" * rules.teams,
        only(rules.method.counts_faces, f"values.{rules.pack.family}"),
        only(rules.auctions, "score.bids"),
        only(rules.losers_pay, "losers_pay" + ".teams" * rules.teams),
        f"match.{rules.scoring}",
        only(keeps_score(rules), "match.ties"),
    ]

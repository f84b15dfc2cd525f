"""A second count of everything that the coach says, made by laying cards one at a time.

It uses none of the coach's code, nor the rulebook's masks: only a view's lists of cards.
"""

from cinquillo import Card


class Recount:
    """What happens if the seat to move lays `card`."""

    def __init__(self, view, card):
        self.view, self.card, self.hand = view, card, set(view.hand)
        self.anchors = {each for each in view.rules.cards if each[:-1] == str(view.anchor or card[:-1])}
        table, self.after = set(view.table), {*view.table, card}
        self.killed = self.skipped(self.after) - self.skipped(table)
        self.others = set(view.rules.cards) - table - self.skipped(table) - self.hand
        # Until the lead is made, no card can be laid.
        before = self.layable(table, self.hand) if view.anchor else set()
        without = self.layable(table, {card}) if view.anchor else set()
        self.freed = self.layable(self.after, self.hand) - before
        self.locked = self.others - self.layable(self.after, self.hand) - self.killed
        self.behind = set(view.rules.cards) - table - self.skipped(table) - without - {card}
        self.own_behind = self.behind & self.hand

    def fits(self, table, card):
        row = [laid.position for laid in table if laid.suit == card.suit]
        if not row:
            return card in self.anchors
        if self.view.rules.skips:
            return not min(row) <= card.position <= max(row)
        return card.position in (min(row) - 1, max(row) + 1)

    def skipped(self, table):
        def is_inside(card):
            row = [laid.position for laid in table if laid.suit == card.suit]
            return bool(row) and min(row) < card.position < max(row)

        return set(filter(is_inside, self.view.rules.cards)) - table

    def layable(self, table, withheld, suit=None):
        """Every card that could still be laid, in some order, if those `withheld` never were."""
        cards = {card for card in self.view.rules.cards if suit in (None, card.suit)} - withheld
        laid = set(table)
        while more := {card for card in cards - laid if self.fits(laid, card)}:
            laid |= more
        return laid - table

    def needed(self):
        """The cards, not in the hand, without which some card of the hand behind this one is stuck."""
        return {
            other
            for other in self.behind - self.hand
            if {mine for mine in self.own_behind if mine.suit == other.suit}
            - self.layable(self.after, {other}, other.suit)
        }

    def threats(self):
        table = set(self.view.table)
        return {
            other
            for other in self.others
            if self.fits(table, other) and self.card in self.skipped({*table, other})
        }

    def count(self, code):
        """The number that the catalogues' `count.CODE` should give."""
        return {
            "way": lambda: len(self.needed()),
            "waits": lambda: len(self.needed()),
            "frees": lambda: len(self.freed),
            "gives": lambda: len(self.freed - self.needed()),
            "clears": lambda: len(self.own_behind),
            "sheds": lambda: self.card.rank,
            "burden": lambda: sum(mine.rank for mine in self.own_behind),
            "relieves": lambda: sum(other.rank for other in self.freed),
            "opens": lambda: sum(self.fits(self.after, other) for other in self.freed),
            "kills_own": lambda: len(self.killed & self.hand),
            "kills": lambda: len(self.killed - self.hand),
            "threat": lambda: len(self.threats()),
            "lead": lambda: sum(mine.rank == self.card.rank for mine in self.hand),
        }[code]()

    def bears_out(self, reason):
        view, card, hand = self.view, self.card, self.hand
        count, named = reason.params.get("count"), reason.params.get("card")
        opens_row = all(laid.suit != card.suit for laid in view.table)
        neighbours = {other for other in self.behind if abs(other.position - card.position) == 1}
        return {
            "only_card": lambda: view.legal_moves == (card,),
            "lead": lambda: view.anchor is None and count == self.count("lead"),
            "opens_way": lambda: named in self.own_behind,
            "sheds": lambda: count == card.rank == max(other.rank for other in view.legal_moves),
            "safe": lambda: neighbours and neighbours <= hand and not self.freed,
            "keeps_locked": lambda: (
                named in set(view.legal_moves) - {card} and count == len(Recount(view, named).freed) > 1
            ),
            "frees": lambda: count == len(self.freed) > 0,
            "dead_end": lambda: not self.behind,
            "opens_row": lambda: opens_row and count == sum(mine.suit == card.suit for mine in hand - {card}),
            "kills": lambda: count == len(self.killed) > 0 and not self.killed & hand,
            "trades": lambda: (
                (count, reason.params["rivals"]) == (self.count("kills_own"), self.count("kills"))
            ),
            "no_skip": lambda: not self.killed,
        }[reason.code]()


def check_options(view, options):
    """Checks ranked options as the page and the terminal get them. Gives the statements, by catalogue key."""
    if not isinstance(options[0].move, Card):
        assert [(option.move, option.reason.code) for option in options] == [("pass", "must_pass")]
        return {"reason.must_pass": options[0].reason}
    recounts, said = {option.move: Recount(view, option.move) for option in options}, {}
    for option in options:
        recount, effect = recounts[option.move], option.effect
        assert recount.bears_out(option.reason), (view, option)
        said[f"reason.{option.reason.code}"] = option.reason
        marked = [set(cards) for cards in (effect.frees, effect.locked, effect.clears, effect.kills)]
        assert marked == [recount.freed, recount.locked, recount.own_behind, recount.killed], (view, option)
    for option in options[1:]:
        sides = option.difference.better, option.difference.worse
        assert [side.params["card"] for side in sides] == [options[0].move, option.move]
        said |= {f"count.{side.code}": side for side in sides}
        for side, other in (sides, sides[::-1]) if option.difference.code != "alike" else ():
            code = side.code.removesuffix("_few").removesuffix("_none")
            count, against = (recounts[each.params["card"]].count(code) for each in (side, other))
            form = "_none" if count == 0 else "_few" if count < against else ""
            assert (side.code, side.params["count"]) == (code + form, count), (view, option)
            assert count != against
    return said

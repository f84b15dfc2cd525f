"""The cast: computer players with a name, a fixed strength and a habit."""

from dataclasses import dataclass, replace
from random import Random

from cinquillo.bots import habits
from cinquillo.bots.bot import Policy
from cinquillo.game.cards import Card
from cinquillo.game.moves import Move
from cinquillo.game.view import View


@dataclass(frozen=True)
class Character:
    id: str
    """The character's name in the library, the arena and the protocol. It also names their portrait."""
    name: str
    surname: str
    """What the character is called at a table where a person has their first name."""
    level: str
    """The level that is nearest in strength, as measured by benchmarks/cast.py."""
    habit: habits.Habit
    judgement: str
    """The level that bids for the character, and chooses among the cards that the habit leaves."""
    slips: float = 0
    """The share of those cards that go by lot instead, which brings the strength down to `level`."""

    def choose(self, judge: Policy, view: View, random: Random) -> Move:
        """Picks among two or more legal moves. `judge` is the policy of the character's `judgement`."""
        if cards := [move for move in view.legal_moves if isinstance(move, Card)]:
            liked = habits.favourites(self.habit, habits.Scene.of(view), cards)
            if len(liked) == 1 or random.random() < self.slips:
                return random.choice(liked)
            view = replace(view, legal_moves=liked)
        return judge(view, random)


CAST = {
    each.id: each
    for each in (
        Character("nico", "Nico", "Ferrer", "easy", habits.sheds_low, "easy"),
        Character("maruja", "Maruja", "Heredia", "easy", habits.sheds_high, "easy"),
        Character("benito", "Benito", "Carrasco", "easy", habits.hoards_coins, "easy"),
        Character("ines", "Inés", "Bethencourt", "normal", habits.follows_suit, "hard"),
        Character("ramon", "Ramón", "Quijano", "normal", habits.hoards_anchors, "hard", slips=0.25),
        Character("begona", "Begoña", "Etxeberria", "normal", habits.hoards_courts, "hard"),
        Character("xoan", "Xoán", "Piñeiro", "normal", habits.changes_suit, "hard", slips=0.25),
        Character("fermin", "Fermín", "Goñi", "hard", habits.opens_rows, "hard"),
        Character("montse", "Montse", "Puig", "hard", habits.sheds_kings, "hard"),
        Character("amalia", "Amalia", "Osorio", "expert", habits.sheds_aces, "expert"),
    )
}
"""The characters by id, from the easiest level to the hardest."""


def level_of(name: str) -> str:
    """The level of a character. A level's own name stands for itself."""
    return CAST[name].level if name in CAST else name

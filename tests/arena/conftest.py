import textwrap

import pytest


@pytest.fixture
def write_bot(tmp_path):
    """Saves a bot whose `choose` has this body, on line 4 of its file, and gives its name."""

    def write(body, file="mine.py", before="import os, random, sys"):
        lines = textwrap.indent(textwrap.dedent(body).strip(), " " * 8)
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(
            f"{before}\nclass Mine:\n    def choose(self, view):\n{lines}\n", "utf-8"
        )
        return f"{tmp_path / file}:Mine"

    return write


@pytest.fixture
def hoarder(write_bot, tmp_path):
    """A bot that fails if its class, its module or a neighbour ever gets two hands of one deal."""
    (tmp_path / "memory.py").write_text("HANDS = set()")
    return write_bot(
        """
        if not vars(self):
            self.hand = frozenset(view.hand)
            Mine.hands = getattr(Mine, "hands", set())
            for hands in (Mine.hands, HANDS, memory.HANDS):
                # Among these few deals, only hands of the same one have the same dealer.
                assert view.dealer not in [dealer for dealer, _ in hands], "a second hand of this deal"
                hands.add((view.dealer, self.hand))
        return view.legal_moves[0]
        """,
        before="import memory; HANDS = set()",
    )

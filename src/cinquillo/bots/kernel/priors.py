"""The prior probability that a rival's style is easy, normal, hard or sound, before it has played."""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.encoding import STYLES

Priors = tuple[float, ...]

FOR_ADVICE: Priors = (0.6, 0.08, 0.22, 0.1)
"""The coach's priors.

They favour `easy`, since a careful rival soon shows itself, whereas it is costly to read meaning into random
cards.
"""
FOR_PLAY: Priors = (0.86, 0.03, 0.08, 0.03)
"""The expert's priors, which favour `easy` even more.

That costs about 0.4 points of rounds won against `hard`, and saves about 0.1 against `easy`.
"""
ALIKE = 0.9
"""How likely the rivals are thought to share a style, as the bots at one table mostly do."""
STRANGERS = (1.0,) * (f.SEATS * f.RIVAL_STYLES)
"""The reputations of rivals who have not been seen to play."""


def for_level(level: str) -> Priors:
    """The priors for rivals known to be of one level. The expert, which the kernel lacks, counts as sound."""
    return tuple(0.97 if style == STYLES.get(level, f.SOUND) else 0.01 for style in range(f.RIVAL_STYLES))

"""The levels and the cast, by name."""

from functools import partial

from cinquillo.bots import policies
from cinquillo.bots.bot import Bot, Policy, PolicyBot
from cinquillo.bots.cast import CAST
from cinquillo.game.errors import InvalidRules, quoted
from cinquillo.game.notation import MAX_TEXT, fold

LEVELS = ("easy", "normal", "hard", "expert")
EXPERT_SAMPLES = 16_000

_POLICIES: dict[str, Policy] = {"easy": policies.easy, "normal": policies.normal, "hard": policies.hard}
_NAMES = {level: level for level in LEVELS} | {"facil": "easy", "dificil": "hard", "experto": "expert"}


def find_level(text: object) -> str:
    """The level that someone means by "Hard" or " fácil ". Raises `InvalidRules`."""
    name = _folded(text)
    if name not in _NAMES:
        raise InvalidRules("unknown_level", text=quoted(text), choices=", ".join(LEVELS))
    return _NAMES[name]


def find_player(text: object) -> str:
    """The level or the character's id that someone means by "Hard" or "Ramón". Raises `InvalidRules`."""
    name = _folded(text)
    return name if name in CAST else find_level(text)


def _folded(text: object) -> str:
    return fold(text) if isinstance(text, str) and len(text) <= MAX_TEXT else ""


def make_bot(level: str = "normal", seed: int | None = None, *, samples: int = EXPERT_SAMPLES) -> Bot:
    """A computer player. Given the same seed and the same views, it makes the same moves.

    `level` may also name one of the `CAST`. `samples` is the most playouts that the expert spends on a
    decision.
    """
    name = find_player(level)
    if character := CAST.get(name):
        return PolicyBot(name, partial(character.choose, _policy(character.judgement, samples)), seed)
    return PolicyBot(name, _policy(name, samples), seed)


def _policy(level: str, samples: int) -> Policy:
    if level in _POLICIES:
        return _POLICIES[level]
    # Imported here so that only the expert pays for loading Numba.
    from cinquillo.bots.expert import expert

    return partial(expert, samples=samples)

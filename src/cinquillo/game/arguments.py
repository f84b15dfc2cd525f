"""Converting and checking the arguments that programs pass to the library."""

from typing import Any

WANTED_RULES = 'rules, such as Rules.preset("classic")'
WANTED_VIEW = "a view, such as round.view(round.turn)"


def plain(value: Any) -> Any:
    """Converts a NumPy scalar to a Python one, and returns any other value unchanged."""
    is_scalar = not isinstance(value, int) and getattr(value, "ndim", None) == 0
    return value.item() if is_scalar else value


def expect(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    """Raises `TypeError` at once, since a round passed for a view would fail far from its cause."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")

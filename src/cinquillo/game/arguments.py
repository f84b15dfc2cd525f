"""Meeting a program's arguments half way."""

from typing import Any

RULES = 'rules, such as Rules.preset("classic")'


def plain(value: Any) -> Any:
    """A NumPy integer as an `int`, and anything else as it is."""
    is_scalar = not isinstance(value, int) and getattr(value, "ndim", None) == 0
    return value.item() if is_scalar else value


def expect(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    """A slip such as a round for a view would otherwise fail far from its cause."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")

"""What stops a run. The messages are English, as the arena is for programmers."""


class ArenaError(Exception):
    """A run that cannot start or go on. `str()` says why."""


class BotError(ArenaError):
    """A bot that raised, moved illegally or took its process down."""


def printable(text: str) -> str:
    """Someone's text on one line, with anything that a terminal or XML would act on escaped."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)

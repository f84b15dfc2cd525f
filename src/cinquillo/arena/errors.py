"""What stops a run. The messages are English, as the arena is for programmers."""


class ArenaError(Exception):
    """A run that cannot start or go on. `str()` says why."""


class LoadError(ArenaError):
    """A file that gives no bot."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)  # pickle rebuilds an exception from these arguments
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return printable(f"Cannot load {self.name}: {self.cause}")


class BotError(ArenaError):
    """A bot that raised, moved illegally or killed its process.

    `cause` completes a sentence after its name.
    """

    def __init__(self, name: str, cause: str, *position: str) -> None:
        super().__init__(name, cause, *position)
        self.name, self.cause, self.position = name, cause, position

    def __str__(self) -> str:
        return "\n".join([printable(f"{self.name} {self.cause}"), *self.position])


def printable(text: str) -> str:
    """A user's text on one line, with control characters escaped so that a terminal or XML shows them."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)

"""Declaring a call: something that a player can ask of the service.

A call is declared once, by `@call` on its handler. The HTTP route, the OpenAPI spec, the app's dispatch and
the page's typed client are all derived from that declaration and from the handler's signature:

- A parameter named in `FROM_CALLER` is filled in by the session, and one that is keyword-only is never sent.
- A parameter named in the route comes from the path.
- One whose type is a message, or `Record`, is the body.
- The rest come from the query.
"""

import inspect
import re
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, get_args

Handler = TypeVar("Handler", bound=Callable[..., Any])

Budget = Literal["tables", "analyses", "imports", "exports", "stored", "codes"]
"""What a server charges a call to. web/limits.py has the size of each."""

Spend = Callable[[Budget, int], None]
"""Charges so many uses to a budget, for a cost that is known only once the call is under way."""

Record = str | bytes
"""A body that is a match's record, sent as plain text."""

Reader = Callable[[Any, Any], Any]
"""From a type and JSON to a value of that type, or to a `Refusal`. It is for lists whose items are read one
by one, so that a bad item does not spoil the rest."""

FROM_CALLER = ("device", "browser", "site", "switches", "spend", "read", "sent", "is_only_device", "address")
"""The members of `session.Caller` that a handler can ask for by naming a parameter after one."""


class File(NamedTuple):
    """An answer that is saved and not shown. It comes in parts, so that it is never whole in memory."""

    media_type: str
    parts: AsyncIterator[str | bytes]


@dataclass(frozen=True)
class Call:
    handler: Callable[..., Any]
    name: str
    """What the page calls it."""
    route: str
    """The method and the path under api/, such as "GET pads/{id}"."""
    repeat: Literal["always", "by_caller", "never"]
    """Whether it is safe to send again when no answer comes. "by_caller" is safe, but the screen decides."""
    budgets: tuple[Budget, ...] = ()
    on_device: bool = True
    """Whether the app can answer it with no server."""
    slow: bool = False
    """Whether the page should wait half a minute for its answer."""
    large: bool = False
    """Whether its body may be as large as a record."""
    compressed: bool = False
    """Whether to compress the answer. Never set it for one with a secret, which its size could leak."""
    welcomes: bool = False
    """Whether it gives a new browser its cookie."""
    feed: Callable[..., Any] | None = None
    """Makes the call one that a page can follow. It takes the handler's arguments, and gives a `Feed`."""
    feature: str | None = None
    """The feature that a server must have been started with, or else it has no route for this call."""
    schema: type | None = None
    """What the OpenAPI spec shows for an answer that is a `File`."""

    @property
    def method(self) -> str:
        return self.route.split()[0]

    @property
    def path(self) -> str:
        return self.route.split()[1]

    @property
    def lives(self) -> Literal["server", "subject", "history", "device", "anywhere"]:
        """Who answers in an app that has a server. page/js/backend/sides.js acts on it.

        A call lives with its `subject` if it is about a group, a tournament, or one table or pad: on the
        server, unless the device has that thing. One that asks nothing about its caller can be answered
        `anywhere`. The rest are a person's own, and of those the `history` reaches a new device last.
        """
        if not self.on_device:
            return "server"
        if re.match(r"groups|tournaments|codes|(.*/)?(tables|pads)/\{id\}", self.path):
            return "subject"
        if not self.from_caller:
            return "anywhere"
        return "history" if self.path.startswith("history") else "device"

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.handler)

    @cached_property
    def from_caller(self) -> list[str]:
        return [name for name in self.signature.parameters if name in FROM_CALLER]

    @cached_property
    def in_path(self) -> list[inspect.Parameter]:
        return [each for each in self._sent if f"{{{each.name}}}" in self.path]

    @cached_property
    def body(self) -> inspect.Parameter | None:
        return next((each for each in self._sent if _is_body(each.annotation)), None)

    @cached_property
    def in_query(self) -> list[inspect.Parameter]:
        return [each for each in self._sent if each not in (*self.in_path, self.body)]

    @property
    def _sent(self) -> list[inspect.Parameter]:
        parameters = self.signature.parameters.values()
        return [p for p in parameters if p.name not in ("self", *FROM_CALLER) and p.kind != p.KEYWORD_ONLY]


CALLS: dict[str, Call] = {}
"""Every call, by name. Importing `cinquillo.service` fills it."""


def call(
    name: str, route: str, *budgets: Budget, repeat: Literal["always", "by_caller", "never"], **options: Any
) -> Callable[[Handler], Handler]:
    """Declares a function, or a method of one of the `Service`'s parts, as a call. `Call` has the options."""

    def declare(handler: Handler) -> Handler:
        if name in CALLS:
            raise ValueError(f"two calls are named {name}")
        CALLS[name] = Call(handler, name, route, repeat, budgets, **options)
        return handler

    return declare


def _is_body(kind: Any) -> bool:
    return kind == Record or is_dataclass(kind) or any(map(_is_body, get_args(kind)[:1]))

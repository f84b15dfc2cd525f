"""The service's calls as the app's worker gets them: by name, with a list of arguments."""

from collections.abc import Collection
from typing import Any

from cinquillo.device.messages import read, read_or_refusal
from cinquillo.service.calls import Call, Reader, Spend
from cinquillo.service.person.profile import Site

DEVICE = "device"


def arguments_of(call: Call, args: list[Any]) -> dict[str, Any]:
    """Check a call's arguments and return them by name, or raise a `Refusal`.

    The page sends the path's values, then the body, then one object with the query.
    """
    in_order = [*call.in_path, *filter(None, [call.body])]
    query = next(iter(args[len(in_order) :]), None) or {}
    given = [*zip(in_order, args, strict=False)]
    given += [(each, query[each.name]) for each in call.in_query if query.get(each.name) is not None]
    return {each.name: read(each.annotation, value, each.name) for each, value in given}


class DeviceCaller:
    """The caller of every call in the app: the one person who uses this device. No rate limit applies."""

    def __init__(self, args: list[Any]) -> None:
        self._args = args

    async def device(self) -> str:
        return DEVICE

    def browser(self) -> str:
        return DEVICE

    def address(self) -> str:
        return DEVICE

    def site(self) -> Site:
        return Site()

    def switches(self) -> None:
        return None

    def spend(self) -> Spend:
        return lambda _budget, _uses: None

    def read(self) -> Reader:
        return read_or_refusal

    async def sent(self) -> Collection[str]:
        return list(self._args[-1])

    def is_only_device(self) -> bool:
        return True

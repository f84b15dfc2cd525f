"""Telling whoever follows a group or a pad that it has changed, on this server and on any others."""

from collections.abc import Callable
from weakref import WeakValueDictionary


class Topic:
    """Something that pages follow, such as a group. It exists only while someone keeps a reference to it."""

    def __init__(self) -> None:
        self.listeners: set[Callable[[], None]] = set()
        self.changes = 0
        """How many times the topic has rung."""

    def ring(self) -> None:
        self.changes += 1
        for listener in list(self.listeners):
            listener()


class Changes:
    def __init__(self, announce: Callable[[str], None]) -> None:
        """`announce` passes a topic's name on to the other servers."""
        self._announce = announce
        self._topics: WeakValueDictionary[str, Topic] = WeakValueDictionary()
        self._dismissals: WeakValueDictionary[str, Topic] = WeakValueDictionary()

    def topic(self, name: str) -> Topic:
        return self._topics.setdefault(name, Topic())

    def dismissal(self, device: str) -> Topic:
        """The topic that rings when a device's pages must connect again, as after signing out."""
        return self._dismissals.setdefault(device, Topic())

    def tell(self, name: str) -> None:
        """Announces a change to a topic, here and on the other servers. Call it once the change is stored."""
        self.hear(name)
        self._announce(name)

    def hear(self, name: str) -> None:
        """Notifies the topic's listeners on this server only."""
        if topic := self._topics.get(name):
            topic.ring()

    def hear_all(self) -> None:
        """Rings every topic. Use it when news of a change may have been missed."""
        for topic in list(self._topics.values()):
            topic.ring()

    def dismiss(self, device: str | None = None) -> None:
        """Makes a device's pages connect again. With no device, it makes every page do so."""
        for name, topic in list(self._dismissals.items()):
            if device in (None, name):
                topic.ring()

"""A notifier that records what it is asked. Give one to `Service` as `notifier`."""

from collections.abc import Collection

from cinquillo.service.ports.notifier import Notification


class RecordingNotifier:
    def __init__(self) -> None:
        self.sent: list[tuple[str, Notification]] = []
        """Each device and what it was told, in order, with any repeats."""
        self.standing: dict[tuple[str, str], Notification] = {}
        """What has been neither replaced nor withdrawn, by device and subject."""

    def notify(self, devices: Collection[str], notification: Notification) -> None:
        for device in sorted(devices):
            self.sent.append((device, notification))
            self.standing[device, notification.subject] = notification

    def withdraw(self, devices: Collection[str], subject: str) -> None:
        for device in devices:
            self.standing.pop((device, subject), None)

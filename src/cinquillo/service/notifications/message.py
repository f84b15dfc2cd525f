"""What a browser is sent, and when it may be. page/notifications/worker.js shows it."""

from cinquillo.locales import Catalogue
from cinquillo.protocol.requests import Settings
from cinquillo.protocol.zones import local_time
from cinquillo.service.notifications.subscription import Notice
from cinquillo.service.ports.notifier import Notification
from cinquillo.service.stored import compact


def is_wanted(notification: Notification, settings: Settings) -> bool:
    return bool(getattr(settings, f"notify_{notification.kind}"))


def night_hours(settings: Settings) -> list[int]:
    length = (settings.night_until - settings.night_from) % 24
    return [(settings.night_from + hour) % 24 for hour in range(length)]


def is_night(now: float, zone: str, settings: Settings) -> bool:
    return local_time(int(1000 * now), zone).hour in night_hours(settings)


def message(tag: str, notice: Notice, settings: Settings, browsers_lang: str) -> str:
    assert notice.unsent
    say, told = Catalogue(settings.lang or browsers_lang), notice.unsent
    if told.kind == "turn":
        title = say("news.ended" if told.is_over else "news.to_deal" if told.to_deal else "turn.yours")
        body = say("server.notify.turn", names=told.name) if told.name else told.group
    else:
        title, body = say(f"server.notify.{told.kind}", name=told.name), told.group
    shown = {"title": title, "body": body, "lang": say.lang, "address": told.address, "tag": tag}
    return compact(
        shown | {"id": notice.id, "until_ms": int(1000 * told.until), "night": night_hours(settings)}
    )

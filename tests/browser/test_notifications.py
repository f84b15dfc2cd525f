"""Notifications from the offer to the tap. Subscribing and the push service are stand-ins."""

import json

import pytest
from playwright.sync_api import expect

from cinquillo.table.presence import Timing
from drivers import pages
from drivers.push import Subscriber, push_service
from tests.servers import eventually, family, threaded_server

# Chromium's headless shell has nowhere to show a notification. This place, like Safari's, ignores tags.
TRAY = """() => {
  if (Notification.permission === "granted") return;
  const shown = new Set();
  registration.getNotifications = async () => [...shown];
  registration.showNotification = async (title, options) =>
    shown.add({ title, body: "", ...JSON.parse(JSON.stringify(options)), close() { shown.delete(this); } });
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  // Only a real tap may focus a window, so that last step is refused.
  await new Promise((done) => onnotificationclick({ notification, waitUntil: (it) => it.then(done, done) }));
}"""


@pytest.mark.plain
def test_a_waiting_player_asks_to_be_told_and_is_led_back_to_the_table(visit, tmp_path):
    browser = Subscriber("https://fcm.googleapis.com/fcm/send/")
    timing = Timing(away=3, heartbeat=3, probe=0.5)
    with (
        push_service() as service,
        threaded_server(tmp_path, pusher=service.pusher(), timing=timing) as server,
    ):
        (marta,) = family(server.url, "Marta", pace="instant")
        page = visit(server.url, context={"permissions": ["notifications"]}, name="Ana", night_until=22)
        page.context.add_init_script(browser.init_script)
        page.reload()
        page.wait_for_selector(".home")

        def endpoint():
            return page.request.get(f"{server.url}api/me/notifications").json()["endpoint"]

        page.goto(f"{server.url}#/t/{marta.table}")
        page.locator(".lobby-card button.primary").click()
        offer = page.get_by_role("button", name="Tell me when it is my turn")
        expect(offer).to_be_visible()
        assert (page.evaluate("Notification.permission"), page.context.service_workers) == ("default", [])
        offer.click()
        expect(page.get_by_text("Notifications are on")).to_be_visible()
        expect(offer).to_have_count(0)

        # The next launch mends a subscription that the server has lost.
        lost = endpoint()
        page.request.delete(f"{server.url}api/me/notifications")
        page.goto(server.url + "index.html")
        eventually(lambda: endpoint() not in (None, lost))

        marta.advance("deal")
        while not service.posts:
            eventually(lambda: service.posts or marta.state()["you"]["legal_moves"])
            if (state := marta.state())["you"]["legal_moves"]:
                marta.play(state)
        message, devtools, ids = browser.read(service.posts[0]), page.context.new_cdp_session(page), []
        devtools.on("ServiceWorker.workerRegistrationUpdated", lambda it: ids.extend(it["registrations"]))
        devtools.send("ServiceWorker.enable")
        eventually(lambda: page.evaluate("1") and ids)

        worker = page.context.service_workers[-1]
        worker.evaluate(TRAY)

        def deliver(data, *shown):
            to = {"origin": server.url.rstrip("/"), "registrationId": ids[0]["registrationId"]}
            devtools.send("ServiceWorker.deliverPushMessage", to | {"data": data})
            eventually(lambda: sorted(worker.evaluate(SHOWN)) == list(shown))

        deliver(json.dumps(message | {"id": "earlier", "body": ""}), ["Your turn", ""])
        deliver(json.dumps(message), ["Your turn", "In your match with Marta"])
        worker.evaluate(TAP)
        page.wait_for_selector(pages.MY_MOVE)
        assert page.url.endswith(f"#/t/{marta.table}")
        deliver("not a message", ["Cinquillo", ""])

        page.goto(server.url)
        page.get_by_role("button", name="Settings").click()
        page.get_by_role("button", name="Notifications").click()
        page.get_by_role("switch", name="Someone is at the door").uncheck()
        page.get_by_role("switch", name="Notify me on this device").uncheck()
        eventually(lambda: endpoint() is None and not pages.saved_settings(page)["notify_door"])

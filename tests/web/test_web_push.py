"""What is posted to a push service, and how its answers are taken. Every post goes to a stand-in."""

import asyncio
import json
import subprocess
import sys
import time
from base64 import urlsafe_b64decode
from email.utils import formatdate

import pytest

from cinquillo.protocol.notifications import is_push_service
from cinquillo.service.ports.pusher import Posted, Push
from drivers.push import Subscriber, push_service
from tests.servers import Device, eventually, threaded_server

APPLE = "https://web.push.apple.com/QF8w"
EDGE = "https://wns2-par02p.notify.windows.com/w/?token=BQ%2bA%2f%3d"


@pytest.fixture
def service():
    with push_service() as running:
        yield running


@pytest.fixture(scope="module")
def keys():
    with push_service() as running:
        return asyncio.run(running.pusher().new_keys())


def post(service, keys, browser=None, site=None, patience=15, **changes):
    fields = (browser or Subscriber(APPLE)).subscription | changes
    push = Push(**fields, text='{"title":"Te toca ñ"}', topic="t" * 32, seconds=600, keys=keys, site=site)
    return asyncio.run(service.pusher(seconds=patience).post(push))


def claims(sent):
    return json.loads(urlsafe_b64decode(sent.headers["authorization"].split(".")[1] + "=="))


def test_only_the_browsers_own_push_services_are_allowed():
    known = [
        "https://fcm.googleapis.com/fcm/send/dX-1:APA91b_x",
        "https://fcm.googleapis.com/wp/dX",
        "https://jmt17.google.com/fcm/send/dX",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA==",
        APPLE,
        EDGE,
    ]
    made_up = [
        "",
        "https://push.example/a",
        "https://127.0.0.1/a",
        "http://fcm.googleapis.com/fcm/send/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.push.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://push.example/fcm.googleapis.com/a",
        "https://push.example\\.push.apple.com/a",
        "https://push.example#.push.apple.com/a",
        "https://webpush.apple.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://jmt17.google.com/video/a",
        "https://jmt17.google.com/fcm/send/../../video",
        APPLE + "\n",
        APPLE + " HTTP/1.1",
    ]
    assert [each for each in known + made_up if is_push_service(each)] == known


def test_a_message_is_encrypted_for_its_browser_and_signed_as_apple_wants(service, keys):
    from py_vapid import Vapid

    browser = Subscriber(APPLE)
    assert post(service, keys, browser, "https://cartas.example.org:8443") == Posted("accepted")
    (sent,) = service.posts
    assert browser.read(sent) == {"title": "Te toca ñ"}
    assert b"Te toca" not in sent.body
    wanted = {"ttl": "600", "topic": "t" * 32, "urgency": "high", "content-encoding": "aes128gcm"}
    assert wanted.items() <= sent.headers.items()
    assert sent.headers["authorization"].endswith(f"k={keys.public}")
    assert Vapid.verify(sent.headers["authorization"])
    signed = claims(sent)
    assert (signed["aud"], signed["sub"]) == ("https://web.push.apple.com", "https://cartas.example.org")
    assert 3600 < signed["exp"] - time.time() < 24 * 3600


def test_a_signature_is_reused_and_never_names_a_private_address(service, keys):
    for site in (None, "http://localhost:8555", "https://salon.local"):
        post(service, keys, site=site)
    assert {claims(sent)["sub"] for sent in service.posts} == {"https://example.com"}
    signed = {sent.headers["authorization"]: claims(sent)["exp"] for sent in service.posts}
    assert len(signed) == len(set(signed.values()))


def test_an_endpoint_is_posted_to_exactly_as_it_was_given(service, keys):
    post(service, keys, Subscriber(EDGE))
    assert service.posts[0].path == EDGE.removeprefix("https:/")


@pytest.mark.parametrize(
    ("status", "headers", "posted"),
    [
        (404, {}, Posted("gone")),
        (410, {}, Posted("gone")),
        (429, {"retry-after": "120"}, Posted("later", 120)),
        (429, {"retry-after": "9" * 400}, Posted("later", 24 * 3600)),
        (429, {"retry-after": formatdate(4_000_000_000, usegmt=True)}, Posted("later", 24 * 3600)),
        (429, {"retry-after": "soon"}, Posted("later", 60)),
        (429, {}, Posted("later", 60)),
        (503, {"retry-after": "300"}, Posted("later", 300)),
        (500, {}, Posted("later")),
        (403, {}, Posted("refused")),
        (413, {}, Posted("refused")),
        (307, {"location": "/elsewhere"}, Posted("refused")),
    ],
)
def test_each_answer_is_taken_as_the_standard_means_it(service, keys, status, headers, posted):
    service.answer = (status, headers)
    assert post(service, keys) == posted
    assert len(service.posts) == 1


def test_a_service_that_never_answers_is_given_up_on_and_logged_without_the_endpoint(service, keys, caplog):
    service.answer = None
    assert post(service, keys, patience=0.1) == Posted("later")
    assert "web.push.apple.com" in caplog.text
    assert "QF8w" not in caplog.text


@pytest.mark.parametrize("stored", [{"endpoint": "https://push.example/a"}, {"p256dh": "B" + "A" * 86}])
def test_a_stored_subscription_that_cannot_be_right_is_not_posted_to(service, keys, stored):
    assert (post(service, keys, **stored), service.posts) == (Posted("gone"), [])


def test_a_server_refuses_a_bad_subscription_and_keeps_its_key(service, tmp_path):
    good = Subscriber(APPLE).subscription | {"zone": "Europe/Madrid", "lang": "es"}
    with threaded_server(tmp_path, pusher=service.pusher()) as server:
        http = Device(server.url).http
        for bad, code in [
            ({"endpoint": service.url}, "unknown_push_service"),
            ({"zone": "Mars/Olympus"}, "no_such_zone"),
            ({"auth": "short"}, "malformed"),
            ({"lang": "xx"}, "malformed"),
        ]:
            assert http.put("me/notifications", json=good | bad).json()["error"]["code"] == code
        assert http.patch("me", json={"night_from": 24}).status_code == 400
        before = http.get("me/notifications").json()
        assert before["endpoint"] is None
    with threaded_server(tmp_path, pusher=service.pusher()) as server:
        assert Device(server.url).http.get("me/notifications").json()["key"] == before["key"]
    assert service.posts == []


def test_a_knock_reaches_a_keeper_and_a_dead_service_holds_up_no_move(service, tmp_path):
    service.answer, browser = None, Subscriber(APPLE)
    with threaded_server(tmp_path, pusher=service.pusher(seconds=600)) as server:
        ana, luis = Device(server.url), Device(server.url)
        ana.http.patch("me", json={"night_from": 0, "night_until": 0}).raise_for_status()
        wanted = browser.subscription | {"zone": "Europe/Madrid", "lang": "es"}
        ana.http.put("me/notifications", json=wanted).raise_for_status()
        group = ana.http.post("groups", json={"name": "Los García", "founder": {"name": "Ana"}}).json()
        knock = {"type": "knock", "key": group["invitation"], "name": "Luis"}
        luis.http.post(f"groups/{group['id']}/door", json=knock).raise_for_status()
        eventually(lambda: service.posts)
        shown = browser.read(service.posts[0])
        assert (shown["title"], shown["address"]) == ("Luis está en la puerta", f"#/g/{group['id']}")
        ana.open(pace="instant")
        for _ in range(3):
            ana.play(ana.my_turn())


def test_a_table_opened_as_the_server_stops_is_announced_by_the_next(service, tmp_path):
    browser = Subscriber(APPLE)
    with threaded_server(tmp_path, pusher=service.pusher()) as server:
        ana, luis = Device(server.url), Device(server.url)
        group = ana.http.post("groups", json={"name": "Los García", "founder": {"name": "Ana"}}).json()
        path = f"groups/{group['id']}"
        luis.http.post(f"{path}/door", json={"type": "knock", "key": group["invitation"], "name": "Luis"})
        answer = {
            "type": "answer_knock",
            "knock": ana.http.get(path).json()["knocks"][0]["id"],
            "allow": True,
        }
        ana.http.post(f"{path}/commands", json=answer).raise_for_status()
        luis.http.patch("me", json={"night_from": 0, "night_until": 0}).raise_for_status()
        wanted = browser.subscription | {"zone": "Europe/Madrid", "lang": "es"}
        luis.http.put("me/notifications", json=wanted).raise_for_status()
        ana.open(shared=True, group=group["id"], name="Ana")
    with threaded_server(tmp_path, pusher=service.pusher()):
        eventually(lambda: service.posts)
    assert [browser.read(post)["address"] for post in service.posts] == [f"#/t/{ana.table}"]


def test_a_server_starts_without_the_libraries_that_send():
    heavy = "{'aiohttp', 'pywebpush', 'py_vapid', 'requests'}"
    code = f"import sys, cinquillo.web.server; sys.exit(sorted({heavy} & set(sys.modules)) or 0)"
    subprocess.run([sys.executable, "-c", code], check=True)

"""A stand-in on loopback for the browsers' push services, and a browser's half of a subscription."""

import json
import os
import threading
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cinquillo.web.web_push import WebPush

# An init script that stands in for the browser's question and for subscribing, which would reach its maker.
# It is a function of the subscription, which is given a new endpoint each time.
_SUBSCRIBING = """(({ endpoint, ...keys }) => {
  const get = (name) => localStorage.getItem(`stand-in ${name}`);
  const set = (name, value) => localStorage.setItem(`stand-in ${name}`, value);
  const current = (made = get("endpoint")) => made ? {
    endpoint: made,
    toJSON: () => ({ endpoint: made, keys, expirationTime: null }),
    unsubscribe: async () => set("endpoint", ""),
  } : null;
  Object.defineProperty(Notification, "permission", { get: () => get("permission") ?? "default" });
  Notification.requestPermission = async () => [set("permission", "granted"), "granted"][1];
  PushManager.prototype.getSubscription = async () => current();
  PushManager.prototype.subscribe = async () => {
    if (!current()) set("endpoint", endpoint + crypto.randomUUID());
    return current();
  };
})(%s)"""


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Subscriber:
    """Holds the keys that a browser makes when it subscribes."""

    def __init__(self, endpoint):
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {"endpoint": endpoint, "p256dh": _text(public), "auth": _text(self._secret)}

    @property
    def init_script(self):
        return _SUBSCRIBING % json.dumps(self.subscription)

    def read(self, post):
        import http_ece

        return json.loads(http_ece.decrypt(post.body, private_key=self._key, auth_secret=self._secret))


class Post(NamedTuple):
    path: str
    """The endpoint that it was meant for, with a slash in place of "https://"."""
    headers: dict
    body: bytes


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.posts.append(Post(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        if self.server.answer is None:
            self.server.closing.wait()
            return
        status, headers = self.server.answer
        self.send_response(status)
        for name, value in {"content-length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.posts, self.closing = [], threading.Event()
        self.answer = (201, {})
        """The status and headers to answer with, or None never to answer."""

    def pusher(self, **options):
        """The server's real sender, except that whatever it posts comes here."""
        return WebPush(lambda endpoint: self.url + endpoint.removeprefix("https://"), **options)


@contextmanager
def push_service():
    with PushService() as service:
        thread = threading.Thread(target=service.serve_forever, args=[0.02])
        thread.start()
        try:
            yield service
        finally:
            service.closing.set()
            service.shutdown()
            thread.join()

"""The addresses of the page's files, and how long each may be cached."""

import mimetypes
import os
import re
import shutil
from collections import Counter
from pathlib import Path

import httpx

from cinquillo.web import page_files
from tests.servers import threaded_server


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False, verify=False)


def folder_of(server):
    return re.search(r'src="(v/\w+/)js/main.js"', get(server.url).text)[1]


def test_files_have_their_own_types_whatever_the_system_says(server, monkeypatch):
    kinds = {"locales/es.json": "application/json", "js/main.js": "text/javascript", "icon.svg": "image/svg"}
    mimetypes.init()
    for ending in (".json", ".js", ".svg", ".html"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert get(server.url).headers["content-type"].startswith("text/html")
    for path, kind in kinds.items():
        assert get(server.url + folder_of(server) + path).headers["content-type"].startswith(kind)


def test_files_are_trimmed_and_cached_for_good_but_the_index_is_not(server):
    for path in ("js/main.js", "css/all.css"):
        file = get(server.url + folder_of(server) + path)
        assert file.headers["content-encoding"] == "gzip"
        assert file.headers["cache-control"] == "max-age=31536000, immutable"
        assert not re.search(r"^/[/*].*[^*/]$", file.text, re.MULTILINE)
    for path in ("", "locales/es.json", "icons/preview.png"):
        assert get(server.url + path).raise_for_status().headers["cache-control"] == "no-cache"
    for path in ("js/none.js", "%2e%2e/page.py"):
        missing = get(server.url + folder_of(server) + path)
        assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-cache")


def test_code_is_never_sent_to_a_page_of_another_build(server):
    for path in ("js/main.js", "css/late/pad.css", "locales/es.json", "decks/french.svg"):
        gone = get(f"{server.url}v/000000000000/{path}")
        assert (gone.status_code, gone.headers["cache-control"]) == (410, "no-store")
    assert get(server.url + "js/main.js").status_code == 404  # where a tab of release 1.1 would ask
    picture = get(f"{server.url}v/000000000000/decks/cloth.svg", accept="image/webp,*/*")
    assert (picture.status_code, picture.headers["cache-control"]) == (200, "no-cache")


def test_a_server_installed_on_another_day_has_the_same_addresses(server, tmp_path, monkeypatch):
    folder, copy = folder_of(server), shutil.copytree(page_files.STATIC, tmp_path / "static")
    for path in copy.rglob("*"):
        os.utime(path, (0, 0))
    monkeypatch.setattr(page_files, "STATIC", copy)
    with threaded_server(tmp_path / "other") as other:
        assert get(other.url + folder + "js/main.js").status_code == 200


def test_no_two_late_sheets_style_one_bare_class():
    """A late sheet stays loaded, so it would restyle the other's screen for the rest of the visit."""
    sheets = Path(page_files.__file__).parents[1].glob("page/css/late/*.css")
    bare = [
        set(re.findall(r"^(\.[\w-]+)(?: {|,)$", each.read_text("utf-8"), re.MULTILINE)) for each in sheets
    ]
    counts = Counter(name for names in bare for name in names)
    assert len(counts) > 100
    assert [name for name, count in counts.items() if count > 1] == []

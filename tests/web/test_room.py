"""The room through a real server: its flag, and whose address counts."""

from cinquillo.protocol.room import THINGS, TOWNS
from tests.servers import Device, Process, eventually, threaded_server


def test_without_the_flag_there_is_no_trace_of_the_room(server):
    http = Device(server.url).http
    assert http.get("me").json()["features"] == []
    assert [http.get("room").status_code, http.put("room/wait", json={}).is_success] == [404, False]
    assert "room" not in http.get("openapi.json").text.lower().replace("no room", "")


def test_a_nickname_can_only_be_picked(tmp_path):
    with threaded_server(tmp_path, features=("room",)) as server:
        http, picked = Device(server.url).http, {"thing": THINGS[3], "town": TOWNS[1], "avatar": "owl"}
        assert http.put("room/nickname", json=picked).json()["name"] == "Azafrán de Ávila"
        for typed in ({"thing": "Hola"}, {"town": "Soria\n"}, {"avatar": "x"}, {"name": "Ana"}):
            assert http.put("room/nickname", json=picked | typed).json()["error"]["code"] == "malformed"
        assert http.get("room").json()["nickname"] == picked


def test_the_queue_survives_a_kill_and_tells_visitors_apart_behind_a_proxy(tmp_path):
    with Process(tmp_path, "serve", "--host=127.0.0.1", "--room", "--proxy=127.0.0.1") as server:
        people = [Device(server.url) for _ in range(4)]
        for number, each in enumerate(people):
            each.http.headers["x-forwarded-for"] = f"192.0.2.{number}"

        def tables(devices):
            return {
                each.http.put("room/wait", json={}).raise_for_status().json()["table"] for each in devices
            }

        assert tables(people[:3]) == {None}
        server.restart()
        people[0].table = eventually(lambda: None not in tables(people) and tables(people).pop())
        assert tables(people) == {people[0].table}
        assert people[0].state()["you"]["rated"]

"""Connections that are abandoned, idle or unlucky cost nobody else their place."""

import json
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
import requests
import websocket

from game.server.network import raise_connection_limit
from tests.support.clients import HttpClient
from tests.support.programs import wait_until
from tests.support.server import ROOT, Server, next_ack

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="counts and limits descriptors")


@pytest.fixture
def rigged(tmp_path, engine, keep, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    script = ROOT / "tests/server/rigged.py"
    return lambda rig: keep(Server(tmp_path, *engine, program=(sys.executable, script, rig)))


def start_polling(server):
    path = "/socket.io/?EIO=4&transport=polling"
    return path + "&sid=" + json.loads(requests.get(server.url + path).text[1:])["sid"]


def connections_held(server):
    held = psutil.Process(server.process.pid).net_connections("tcp")
    return sum(
        each.laddr.port == server.port and each.status != psutil.CONN_LISTEN for each in held
    )


def test_abandoned_polls_are_let_go_and_lose_no_packet(server):
    path = start_polling(server)
    for _ in range(5):
        with pytest.raises(requests.ReadTimeout):
            requests.get(server.url + path, timeout=(20, 0.3))
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(requests.get, server.url + path, timeout=20)
        wait_until(lambda: connections_held(server) == 1, seconds=5)
        with pytest.raises(TimeoutError):
            poll.result(0.3)
        requests.post(server.url + path, "40")
        assert poll.result().text.startswith('40{"sid"')
    del poll  # with its connection
    requests.post(server.url + path, "1")
    wait_until(lambda: not connections_held(server), seconds=5)


def test_an_upgrade_that_stalls_is_let_go_with_its_session(server, keep):
    path = start_polling(server)
    url = f"ws://127.0.0.1:{server.port}" + path.replace("polling", "websocket")
    keep(closing(websocket.create_connection(url, timeout=20).sock))
    with pytest.raises(websocket.WebSocketBadStatusException):
        websocket.create_connection(url, timeout=20)
    requests.post(server.url + path, "1")
    wait_until(lambda: not connections_held(server), seconds=5)


def test_a_failed_accept_is_tried_again(rigged):
    server = rigged("flaky-accept")
    for _ in range(4):
        assert requests.get(f"{server.url}/healthz", timeout=10).ok
    assert "Traceback" not in server.output


def test_200_phones_with_6_idle_connections_each_get_into_500_slots(rigged, keep):
    raise_connection_limit()
    server = rigged("500-slots")
    code = HttpClient(server.url).create("Ms Oak", role="instructor").code
    patience = 20  # less than idle connections are kept while there is room

    def arrive(number):
        for _ in range(4):
            used = keep(closing(HTTPConnection("127.0.0.1", server.port, timeout=patience)))
            used.request("GET", "/api/friendly-name")
            assert json.load(used.getresponse())["ok"]
        for _ in range(2):  # browsers also open some that they never use
            keep(socket.create_connection(("127.0.0.1", server.port), patience))
        url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        phone = websocket.create_connection(url, timeout=patience, skip_utf8_validation=True)
        keep(closing(phone.sock))
        phone.send("40")
        phone.send(f'421["join",{{"code":"{code}","name":"Student {number:02x}"}}]')
        return next_ack(phone).get("error")

    with ThreadPoolExecutor(200) as pool:
        assert list(pool.map(arrive, range(200))) == [None] * 200
    assert "Traceback" not in server.output


def test_connections_and_rooms_leave_nothing_for_a_full_collection(rigged, connect):
    """At 10,000 connections, one would stop every room for a noticeable time."""
    server = rigged("garbage")

    def garbage_after_a_lesson():
        teacher = connect(server).create("Ms Oak", role="instructor", words=["banana"])
        ana = connect(server).join(teacher.code, "Ana")
        polling = server.url + start_polling(server)
        with pytest.raises(requests.ReadTimeout):
            requests.get(polling, timeout=(20, 0.2))  # long enough for all this to grow old
        requests.post(polling, f'40\x1e42["join",{{"code":"{teacher.code}","name":"Ben"}}]')
        teacher.ok("start", force=True)
        ana.send("letter", letter="a")
        teacher.ok("leave")
        teacher.close()
        ana.close()
        requests.post(polling, "1")
        wait_until(lambda: not connections_held(server))
        reports = server.output.count("Garbage:")
        server.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: server.output.count("Garbage:") > reports)
        return server.output.split("Garbage:")[-1].strip()

    garbage_after_a_lesson()  # the first also imports modules
    assert garbage_after_a_lesson() == "{}"

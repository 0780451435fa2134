"""`--open-desk`, which is what a double-click on the download does."""

import re
import socket
import subprocess
import sys
from contextlib import closing

import pytest
import requests

from game.server import tickets
from game.server.own_desk import running_at
from game.storage.sqlite import SqliteStore
from tests.support.programs import wait_until
from tests.support.server import ROOT, Server

LINK = re.compile(r"(http://127\.0\.0\.1:\d+)/desk#ticket=(\S+)")


@pytest.fixture(autouse=True)
def browser(monkeypatch):
    """The only browser is one that prints its link."""
    for screen in ("DISPLAY", "WAYLAND_DISPLAY", "TERM"):
        monkeypatch.delenv(screen, raising=False)
    monkeypatch.setenv("BROWSER", "echo browser %s")


def start_again(server):
    command = [*server.command, "--open-desk"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_the_browser_gets_a_ticket_and_the_window_does_not(tmp_path, engine):
    with Server(tmp_path, "--open-desk", *engine) as server:
        url, ticket = wait_until(lambda: LINK.search(server.output)).groups()
        assert url == server.url
        assert requests.get(f"{url}/desk").ok
        assert re.findall(rf".*{ticket}", server.output) == [f"browser {url}/desk#ticket={ticket}"]
        assert tickets.redeem(tmp_path, ticket)


def test_a_busy_port_is_passed_over_and_a_second_start_finds_the_first(tmp_path, keep):
    busy = keep(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
    with Server(tmp_path, "--open-desk", port=busy) as server:
        url, first_ticket = wait_until(lambda: LINK.search(server.output)).groups()
        assert int(url.rpartition(":")[2]) > busy
        second = start_again(server)
        assert (second.returncode, "running already" in second.stdout) == (0, True)
        same_url, ticket = LINK.search(second.stdout).groups()
        assert same_url == url
        assert tickets.redeem(tmp_path, ticket)
        assert tickets.redeem(tmp_path, first_ticket)


def test_without_a_browser_the_link_is_shown(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "false %s")
    with Server(tmp_path) as server:
        second = start_again(server)
    assert (second.returncode, "No browser opened" in second.stdout) == (1, True)
    assert tickets.redeem(tmp_path, LINK.search(second.stdout)[2])


def test_of_two_starts_at_once_one_serves_and_both_open_it(tmp_path, keep):
    place = ["--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path / "data"]
    command = [sys.executable, ROOT / "app.py", *place, "--open-desk"]
    logs = [tmp_path / "first.log", tmp_path / "second.log"]
    starts = [subprocess.Popen(command, stdout=keep(log.open("w"))) for log in logs]
    try:
        links = [wait_until(lambda log=log: LINK.search(log.read_text()), 60) for log in logs]
        assert links[0][1] == links[1][1]
        wait_until(lambda: {start.poll() for start in starts} == {0, None})
    finally:
        for start in starts:
            start.kill()
            start.wait()


def test_the_address_of_a_server_that_has_gone_is_not_believed(tmp_path):
    with Server(tmp_path) as server:
        assert running_at(tmp_path) == server.url
    assert running_at(tmp_path) is None


def test_a_store_that_is_held_by_no_server_ends_in_a_sentence(tmp_path):
    with Server(tmp_path) as server:
        pass
    with closing(SqliteStore(tmp_path)):
        second = start_again(server)
    assert (second.returncode, "Another Wordroom server" in second.stderr) == (1, True)

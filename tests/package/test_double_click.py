"""What is in a download, and what a double-click on it does."""

import re
import socket
import sys

import pytest
import requests

from game.server import tickets
from game.storage.sqlite import FILE_NAME
from tests.package.downloads import ARCHIVES


def test_it_is_small_and_carries_its_licences(download):
    assert ARCHIVES[download.system].stat().st_size < 50e6
    licences = (download.program.parent / "LICENCES.txt").read_text(encoding="utf-8")
    headings = re.findall(r"^={78}\n(\S+).*\n={78}\n\n\S", licences.lower(), re.MULTILINE)
    assert {"wordroom", "python", "pyinstaller", "flask", "eventlet", "openpyxl"} <= set(headings)
    assert "\0" not in licences


def test_it_passes_over_a_busy_port_and_a_second_click_opens_the_first(download, keep):
    busy = keep(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
    first = keep(download.start(WORDROOM_PORT=str(busy)))
    assert int(first.url.rpartition(":")[2]) > busy
    first.shows(r"(?s)close this window.*Students join at")
    second = keep(download.start())
    assert (second.ends(), second.url) == (0, first.url)
    assert requests.get(f"{first.url}/desk").ok

    (store,) = download.home.rglob(f"wordroom/{FILE_NAME}")
    assert not store.is_relative_to(download.home / "Downloads")
    assert tickets.redeem(store.parent, second.shows(r"ticket=(\S+)")[1])


def test_a_failure_stays_on_screen_until_enter_is_pressed(download, keep):
    (download.home / "spoilt").mkdir()
    (download.home / "spoilt" / FILE_NAME).write_text("my lesson plan" * 100)
    window = keep(download.start(WORDROOM_DATA_DIR="spoilt"))
    window.shows(r"(?s)not a database.*Press Enter")
    assert window.process.poll() is None
    window.process.stdin.write(b"\n")
    window.process.stdin.flush()
    assert window.ends() == 1
    assert "Traceback" not in window.output


def test_with_arguments_it_is_the_command_and_waits_for_nobody(download, keep):
    window = keep(download.start("--port", "many"))
    assert window.ends() == 2
    assert "Usage: wordroom" in window.output


@pytest.mark.skipif(sys.platform != "linux", reason="other systems give it a window themselves")
@pytest.mark.xdist_group("linux")
@pytest.mark.parametrize("download", ["linux"], indirect=True)
def test_from_a_file_manager_it_opens_a_terminal(download, keep):
    terminal = download.home / "bin/xterm"
    terminal.parent.mkdir()
    terminal.write_text('#!/bin/sh\necho "terminal: $1"; unset DISPLAY; exec "$2"\n')
    terminal.chmod(0o755)
    window = keep(download.start(DISPLAY="none"))
    assert requests.get(f"{window.url}/healthz").ok
    assert window.output.startswith("terminal: -e\nWordroom is ready")

"""The image's own files and commands, with Debian's Caddy on loopback. No engine builds it here."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import requests

from bench.processes import free_port
from tests.support.clients import HttpClient, SocketClient, on_turn
from tests.support.programs import require, wait_until
from tests.support.server import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text()
HEALTH_CHECK, START = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """Wordroom, installed from only those files that .dockerignore lets through."""
    folder = tmp_path_factory.mktemp("image")
    for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", "site", "."]
    subprocess.run(install, cwd=folder, check=True)
    return folder


class Container:
    def __init__(self, image, volume):
        self.http_port, self.https_port = free_port(), free_port()
        self.url = f"https://localhost:{self.https_port}"
        self.authority = volume / "caddy/pki/authorities/local/root.crt"
        self._log = volume / "log"
        programs = [image / "site/bin", Path(sys.executable).parent, Path(require("caddy")).parent]
        own = re.findall(r"^ENV (\w+)=(.*)", DOCKERFILE, re.MULTILINE)
        environment = {name: value.replace("/data", str(volume)) for name, value in own} | {
            "PATH": os.pathsep.join([*map(str, programs), os.defpath]),
            "PYTHONPATH": str(image / "site"),
            "WORDROOM_PUBLIC_URL": self.url,  # for localhost, Caddy is its own authority
            "WORDROOM_PORT": str(free_port()),
            "CADDY_BIND": "127.0.0.1",
            "CADDY_HTTP_PORT": str(self.http_port),
            "CADDY_HTTPS_PORT": str(self.https_port),
        }
        self._inside = {"cwd": image, "env": environment}

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def run(self, *command):
        return subprocess.run(command, capture_output=True, text=True, timeout=60, **self._inside)

    @contextmanager
    def started(self):
        with self._log.open("wb") as log:
            process = subprocess.Popen(START, stdout=log, stderr=log, **self._inside)
        try:
            wait_until(lambda: process.poll() is not None or self._answers(), 60)
            assert process.poll() is None, self.output
            yield process
        finally:
            process.terminate()
            process.wait(30)

    def _answers(self):
        with suppress(OSError):
            return requests.get(f"{self.url}/healthz", verify=str(self.authority), timeout=5).ok


def children(process):
    return psutil.Process(process.pid).children()


@pytest.fixture
def container(image, tmp_path, monkeypatch):
    container = Container(image, tmp_path)
    for variable in ("REQUESTS_CA_BUNDLE", "WEBSOCKET_CLIENT_CA_BUNDLE"):
        monkeypatch.setenv(variable, str(container.authority))
    return container


def test_the_password_is_printed_once_and_lasts_with_the_desks(container):
    def new_desk(**body):
        return requests.post(f"{container.url}/api/desks", json=body)

    with container.started() as process:
        password = re.search(r"for teachers only, is (\w{20})\n", container.output)[1]
        assert new_desk().status_code == 403
        sockets = [one for each in children(process) for one in each.net_connections()]
        assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}
        key = new_desk(password=password).json()["key"]
        assert container.run(*HEALTH_CHECK).returncode == 0
        assert "Last used" in container.run("wordroom", "desks").stdout
    assert process.returncode == 0
    assert container.run(*HEALTH_CHECK).returncode == 1
    with container.started():
        assert password not in container.output
        assert new_desk(password=password).ok
        bearer = {"Authorization": f"Bearer {key}"}
        assert requests.get(f"{container.url}/api/desk", headers=bearer).ok


def test_a_match_is_played_over_tls(container):
    with (
        container.started(),
        SocketClient(container.url) as ben,
        SocketClient(container.url, "polling") as cy,
    ):
        ana = HttpClient(container.url).create("Ana", words=["oo"])
        ben.join(ana.code, "Ben")
        cy.join(ana.code, "Cy")
        ana.ok("start", force=True)
        on_turn(ana, ben, cy).ok("letter", letter="o")
        wait_until(lambda: ben.payloads("game_over") and cy.payloads("game_over"))

        made_up = {"X-Forwarded-Prefix": "/elsewhere", "X_Forwarded_Proto": "http"}
        page = requests.get(f"{container.url}/r/{ana.code}/screen", headers=made_up)
        assert f"{container.url}/r/{ana.code}" in page.text
        assert "/elsewhere" not in page.text
        assert "wss://" in page.headers["Content-Security-Policy"]
        plain = requests.get(f"http://localhost:{container.http_port}/desk", allow_redirects=False)
        assert plain.headers["Location"] == "https://localhost/desk"


@pytest.mark.parametrize("victim", [0, 1], ids=["wordroom", "caddy"])
def test_if_either_dies_the_container_ends_so_as_to_be_restarted(container, victim):
    with container.started() as process:
        both = sorted(children(process), key=lambda one: one.name() == "caddy")
        both[victim].send_signal(signal.SIGKILL)
        assert process.wait(30) != 0
        assert not any(each.is_running() for each in both)

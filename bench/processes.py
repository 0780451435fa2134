"""Servers on loopback for benchmarks and tools: starting them, stopping them, and what they use."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil

HOST = "127.0.0.1"
CHECKOUT = Path(__file__).resolve().parent.parent
_PATIENCE_SECONDS = 60
# As on a user's machine, where only the first start compiles the source.
_ENVIRONMENT = {"PYTHONDONTWRITEBYTECODE": ""}


class ServerError(Exception):
    """A server did not start. The message holds what it printed."""


class Server:
    """A child process that listens on `port`. It can be started again after it has ended."""

    def __init__(
        self, command: Sequence[str], port: int, folder: Path, is_ready: Callable[[int], bool]
    ) -> None:
        self.port, self.folder = port, folder
        self.url = f"http://{HOST}:{port}"
        self._command, self._is_ready = command, is_ready
        self._log = folder / "output.log"
        self.start()

    def start(self) -> None:
        """Returns once the server answers, having noted in `startup_seconds` how long that took."""
        began = time.perf_counter()
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                self._command,
                cwd=CHECKOUT,
                env=os.environ | _ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.process = psutil.Process(self._child.pid)
        while not self._is_ready(self.port):
            if not self.running or time.perf_counter() > began + _PATIENCE_SECONDS:
                self.kill()
                raise ServerError(f"{' '.join(self._command)} did not start:\n{self.output()}")
            time.sleep(0.01)
        self.startup_seconds = time.perf_counter() - began

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def stop(self, signal_number: int = signal.SIGTERM) -> int:
        """Send a signal, wait for the end, and return the exit status."""
        self._child.send_signal(signal_number)
        return self._child.wait(_PATIENCE_SECONDS)

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def rss_bytes(self) -> int:
        return self.process.memory_info().rss

    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")


@contextmanager
def serving(
    command: Callable[[int, Path], Sequence[str]], is_ready: Callable[[int], bool]
) -> Iterator[Server]:
    """Run `command(port, folder)` on a free port, with a folder that is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="wordroom-bench-") as name:
        port, folder = free_port(), Path(name)
        server = Server(command(port, folder), port, folder, is_ready)
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def wordroom(*flags: str, checkout: Path = CHECKOUT) -> Iterator[Server]:
    def command(port: int, folder: Path) -> list[str]:
        place = ["--host", HOST, "--port", str(port), "--data-dir", str(folder / "data")]
        return [sys.executable, str(checkout / "app.py"), *place, *flags]

    with serving(command, is_healthy) as server:
        yield server


@contextmanager
def redis_server(*flags: str) -> Iterator[Server]:
    """With an append-only file, so that it keeps what it has acknowledged if it is killed."""

    def command(port: int, folder: Path) -> list[str]:
        place = ["--bind", HOST, "--port", str(port), "--dir", str(folder)]
        return ["redis-server", *place, "--save", "", "--appendonly", "yes", *flags]

    with serving(command, is_listening) as server:
        server.url = f"redis://{HOST}:{server.port}"
        yield server


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def is_healthy(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()

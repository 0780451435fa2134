"""A real Wordroom server in a process of its own, on loopback."""

import json
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bench.processes import free_port
from tests.support.programs import wait_until

ROOT = Path(__file__).parents[2]


class Server:
    def __init__(self, data_dir, *flags, port=None, program=(sys.executable, ROOT / "app.py")):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        listen = ["--host", "127.0.0.1", "--port", self.port, "--data-dir", data_dir]
        self.command = [str(part) for part in (*program, *listen, *flags)]
        self.process = None
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "server.log")

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception):
        self.kill()
        self._folder.cleanup()

    @property
    def output(self):
        """All that the latest run has printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self._folder.name
            )
        wait_until(lambda: "is ready" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @contextmanager
    def frozen(self):
        """All that is sent meanwhile reaches the server in one instant."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(timeout=20)


def next_ack(connection):
    """The next reply on a bare WebSocket."""
    while not (message := connection.recv()).startswith("43"):
        assert message, "the server closed the connection"
    return json.loads(message[message.index("[") :])[0]

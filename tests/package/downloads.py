"""A download from dist/, unpacked and run as on a teacher's computer."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager

from bench.processes import free_port
from tests.support.programs import wait_until
from tests.support.server import ROOT
from tools.package import wine

USER = "Zoë Müller-Łoś"
PATIENCE_SECONDS = 150
ARCHIVES = {
    "linux": ROOT / "dist/wordroom-linux.tar.gz",
    "windows": ROOT / "dist/wordroom-windows.zip",
    "macos": ROOT / "dist/wordroom-macos.tar.gz",
}
_PROGRAMS = {
    "linux": "Wordroom/Wordroom",
    "windows": "Wordroom/Wordroom.exe",
    "macos": "Wordroom.app/Contents/Resources/Wordroom/Wordroom",
}


class Window:
    """One start of the program. It talks through pipes, which Wine insists on."""

    def __init__(self, command, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process, self.output = subprocess.Popen(command, **pipes, **options), ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        print(self.output)  # pytest shows it if the test has failed

    def shows(self, pattern):
        def found():
            return re.search(pattern, self.output)

        wait_until(lambda: found() or self._has_stopped(), PATIENCE_SECONDS)
        assert found(), self.output
        return found()

    @property
    def url(self):
        return self.shows(r"(http://127\.0\.0\.1:\d+)/desk#ticket=\S+\s")[1]

    def ends(self):
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join(PATIENCE_SECONDS)
        return status

    def kill(self):
        self.process.kill()
        self.ends()
        self.process.stdin.close()

    def _has_stopped(self):
        return not self._reader.is_alive() or "Press Enter" in self.output

    def _read(self):
        with self.process.stdout as pipe:
            while chunk := pipe.read1():
                self.output += chunk.decode(errors="replace")


class Download:
    def __init__(self, system, home, runner, environment):
        self.system, self.home = system, home
        self._runner = runner
        self._environment = environment | {
            "BROWSER": "cmd /c echo %s" if system == "windows" else "/bin/echo %s",
            "WORDROOM_HOST": "127.0.0.1",
            "WORDROOM_PORT": str(free_port()),
        }
        self.unpack(home / "Downloads")

    def unpack(self, folder):
        safely = {} if self.system == "windows" else {"filter": "data"}
        shutil.unpack_archive(ARCHIVES[self.system], folder, **safely)
        self.program = folder / _PROGRAMS[self.system]

    def start(self, *arguments, **environment):
        """With no arguments, it is a double-click. The browser is one that prints its link."""
        command = [*self._runner, self.program, *map(str, arguments)]
        return Window(command, env=self._environment | environment, cwd=self.home)


@contextmanager
def unpacked(system, folder):
    """In the home of a user with accents and spaces in their name, and with no Python in reach."""
    if system == "windows" and sys.platform != "win32":
        with wine.windows(folder, USER) as environment:
            home = folder / "drive_c/users" / USER
            assert not (home / "Downloads").is_symlink()
            wine.supply_random_numbers(folder)
            yield Download(system, home, [wine.program("wine")], environment)
        return
    home = folder / USER
    environment = {"HOME": str(home), "PATH": str(home / "bin"), "LANG": "C.UTF-8"}
    if system == "windows":  # which does not go by HOME
        environment = os.environ | {"WORDROOM_DATA_DIR": str(home / "wordroom")}
    yield Download(system, home, [], environment)

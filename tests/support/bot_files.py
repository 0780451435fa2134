"""Students' files, and the commands that run them."""

import subprocess
import sys
from contextlib import contextmanager
from textwrap import dedent

import psutil

from tests.support.programs import wait_until
from tests.support.server import ROOT

GHOST_STARTER, HANGMAN_STARTER = ROOT / "examples/ghost_bot.py", ROOT / "examples/hangman_bot.py"


def write_bot(folder, name, source):
    path = folder / f"{name}.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(dedent(source).lstrip("\n"), encoding="utf-8")
    return path


def moving(body):
    """A file whose `move` is on line 2, with this on line 3."""
    return f"import os, random, sys, time\ndef move(view, words):\n    {body}\n"


class Running:
    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def says(self, text, times=1):
        wait_until(lambda: self.output.count(text) >= times or self.process.poll() is not None, 60)
        assert self.output.count(text) >= times, self.output

    def ends(self):
        return self.process.wait(timeout=120)


@contextmanager
def wordroom(folder, *arguments):
    log = folder / f"output{len(list(folder.glob('*.log')))}.log"
    command = [sys.executable, ROOT / "app.py", *map(str, arguments)]
    with (
        log.open("wb") as out,
        subprocess.Popen(command, stdout=out, stderr=out, cwd=folder) as run,
    ):
        try:
            yield Running(run, log)
        finally:
            run.kill()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

"""The loop and the worker's real threads share libraries, and so those libraries' locks."""

import subprocess
import sys

import pytest

from game.transport.engines import ENGINES
from tests.support.server import ROOT

# An engine patches the process that makes it.
BOTH_WANT_ONE_LOCK = """
import logging, sys
from game.transport.engines import ENGINES

made_before = logging.Handler()
engine = ENGINES[sys.argv[1]]()
for handler in (made_before, logging.Handler()):
    stages = []

    def job():
        stages.append("waiting")
        with handler.lock:
            stages.append("through")

    with handler.lock:
        engine.spawn(engine.offload, job)
        while not stages:
            engine.sleep(0.01)
        engine.sleep(0.05)
        assert stages == ["waiting"]
    for _ in range(500):
        engine.sleep(0 if "through" in stages else 0.01)
    print(*stages)
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_a_job_gets_a_librarys_lock_once_the_loop_has_let_it_go(engine):
    command = [sys.executable, "-c", BOTH_WANT_ONE_LOCK, engine]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (ran.stdout, ran.stderr) == ("waiting through\n" * 2, "")

"""The Worker's two threads. An engine patches its whole process, so each test has its own."""

import subprocess
import sys

import pytest

from game.web.worker import Worker
from tests.support.server import ROOT

PRELUDE = """
import sys
from _thread import allocate_lock  # a real one, taken before the engine patches it
from game.transport.engines import ENGINES
engine = ENGINES[sys.argv[1]]()
import subprocess, time
from game.web.worker import Worker
worker = Worker(engine)
"""


@pytest.fixture
def run(engine):
    def run_script(script):
        command = [sys.executable, "-c", PRELUDE + script, engine[1]]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)

    return run_script


def test_long_jobs_take_turns_and_hold_up_no_other_job(run):
    result = run("""
gate, done = allocate_lock(), []
gate.acquire()
worker.start(lambda: done.append(gate.acquire() and "long"))
worker.start(lambda: 1 / 0)
worker.start(lambda: done.append("next"))
time.sleep(0.1)
done.append(worker.run(lambda: "awaited"))
gate.release()
while len(done) < 3:
    time.sleep(0.01)
print(*done)
""")
    assert result.stdout.split() == ["awaited", "long", "next"]
    assert "A background job failed" in result.stderr


def test_a_job_may_start_a_process(run):
    job = "subprocess.run([sys.executable, '-c', 'print(7)'], capture_output=True, timeout=50)"
    assert run(f"print(int(worker.run(lambda: {job}).stdout))").stdout == "7\n"


def test_with_no_engine_jobs_run_at_once():
    worker, done = Worker(None), []
    worker.start(lambda: done.append("long"))
    assert worker.run(lambda: [*done, "awaited"]) == ["long", "awaited"]

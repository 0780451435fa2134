"""`wordroom arena`, as an instructor runs it."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from game.cli import main
from tests.support.bot_files import GHOST_STARTER, has_ended, moving, wordroom, write_bot
from tests.support.programs import wait_until
from tests.support.server import ROOT


def test_a_class_is_ranked_in_spite_of_a_broken_file(tmp_path):
    broken = write_bot(tmp_path, "ben", "def move(view, words)")
    write_bot(tmp_path, "random", "raise SystemExit")  # in the working folder, it hides nothing
    (tmp_path / "words").write_text("goal\n")  # whoever moves second has to finish it
    flags = ["--games", 6, "--dictionary", "words", "--csv", "out.csv", "--html", "out.html"]
    command = [sys.executable, ROOT / "app.py", "arena", GHOST_STARTER, broken, "hard", *flags]
    run = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "rank,name,played,won,drawn,lost,faults",
        "1,ghost_bot,12,9,0,3,0",
        "1,hard,12,9,0,3,0",
        "3,ben,12,0,0,12,12",
    ]
    assert "no sandbox" in run.stderr
    assert "18/18 games" in run.stderr
    assert "46.8% to 91.1%" in run.stdout
    assert "ben lost 12: ben.py, line 1: has a syntax error: expected ':'" in run.stdout
    assert "goal is a word, so hard loses" in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("easy", "at least two bots"),
        ("easy nobody.py", "nobody.py is not a file"),
        ("easy hard --game chess", "must be hangman or ghost"),
        ("--csv ana.py easy hard", "would be overwritten"),
        ("easy hard --html nowhere/page.html", "there is no folder nowhere"),
    ],
)
def test_a_slip_is_refused_before_any_game(arguments, told, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    result = CliRunner().invoke(main, ["arena", *arguments.split()])
    assert result.exit_code == 2
    assert told in result.output


@contextmanager
def sigint_ignored():
    """As it is in a shell's background job."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_arena(how, tmp_path):
    source = moving("note(); time.sleep(99)") + (
        "import pathlib, subprocess\n"
        "helper = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        "def note(): pathlib.Path('pids').write_text(f'{os.getpid()} {helper.pid}')\n"
    )
    path, noted = write_bot(tmp_path, "ana", source), tmp_path / "pids"
    with sigint_ignored(), wordroom(tmp_path, "arena", path, "easy", "--move-seconds", 90) as arena:
        pids = wait_until(lambda: noted.exists() and noted.read_text().split(), 60)
        arena.process.send_signal(how)
        assert arena.ends() != 0
        wait_until(lambda: all(has_ended(int(pid)) for pid in pids))
        assert "Traceback" not in arena.output


def test_the_server_imports_nothing_but_the_two_commands():
    script = "import sys, game.cli; print(*sorted(m for m in sys.modules if 'arena' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert loaded.split() == ["game.arena", "game.arena.commands"]

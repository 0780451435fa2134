"""The programs in docs/scripts.md run."""

import os
import re
import subprocess
import sys

import pytest

from game.arena.commands import arena
from tests.support.bot_files import wordroom, write_bot
from tests.support.clients import HttpClient
from tests.support.programs import require, wait_until
from tests.support.server import ROOT, Server

PAGE = (ROOT / "docs/scripts.md").read_text(encoding="utf-8")


def example(heading):
    return re.search(rf"## {heading}\n.*?```\w+\n(.*?)```", PAGE, re.DOTALL)[1]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.mark.parametrize("game", ["ghost", "hangman"])
def test_the_one_function(game, tmp_path):
    path = write_bot(tmp_path, "short", example("A bot is one function"))
    with wordroom(tmp_path, "arena", path, "easy", "--game", game, "--games", 4) as run:
        assert run.ends() == 0
        assert re.search(r"short .* 4( +\d){3} +0\n", run.output), run.output


def test_the_arenas_flags():
    flags = [flag.opts[0] for flag in arena.params[1:]]
    assert re.findall(r"^\| `(--[\w-]+)` \|", PAGE, re.MULTILINE) == flags


def test_the_curl_game(server):
    require("curl")
    require("jq")
    script = example("A whole game with curl")
    result = run("sh", "-e", "-c", script, env=os.environ | {"WORDROOM_URL": server.url})
    assert "loses the round" in result.stdout, result.stderr
    assert result.stdout.endswith("wins!\n")


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        ({}, b"Solved! The word was raise"),
        ({"teams": 0}, b"Letterbot wins!"),
        ({"game": "ghost", "teams": 0, "lives": 1, "bot_delay_ms": 0}, b"Letterbot added"),
    ],
)
def test_the_socketio_bot(settings, printed, server):
    script = example("A Socket.IO bot")
    assert len(script.splitlines()) <= 30
    teacher = HttpClient(server.url)
    teacher.create("Ms Oak", role="instructor", words=["raise"], settings=settings)
    if "game" in settings:
        teacher.ok("add_bot", level="hard")
    command = [sys.executable, "-c", script, teacher.code]
    environment = os.environ | {"WORDROOM_URL": server.url}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as bot:
        try:
            wait_until(lambda: teacher.send("start")["ok"])
            output = bot.communicate(timeout=30)[0]
        finally:
            bot.kill()
    assert printed in output
    assert b"ran out of time" not in output
    assert bot.returncode == 0


def test_the_test_client_example():
    result = run(sys.executable, "-c", example("Without a server"), cwd=ROOT)
    assert result.stdout == "Ana guessed a and there were 3 a's which yielded 30 points\n"

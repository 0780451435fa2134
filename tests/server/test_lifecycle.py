"""Starting, stopping and crashing."""

import os
import re
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
import requests

from bench.processes import free_port
from game.transport.imports import UNUSED
from tests.support.clients import HttpClient, on_turn
from tests.support.programs import wait_until
from tests.support.server import ROOT, Server


def wordroom(*arguments, **options):
    command = [sys.executable, ROOT / "app.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def test_it_greets_with_its_address_and_a_qr_code_and_nothing_else(server):
    assert server.output.startswith("Wordroom is ready")
    assert server.url in server.output
    assert "dictionary.txt" in server.output
    assert "▀" in server.output


def test_a_terminal_gets_the_qr_code_in_colours_of_its_own(tmp_path, keep):
    screen, terminal = (keep(open(end, "r+b", buffering=0)) for end in os.openpty())  # noqa: PTH123, SIM115
    command = [sys.executable, ROOT / "app.py", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([*command, "--data-dir", tmp_path], stdout=terminal) as process:
        terminal.close()
        try:
            top_row = next(line for line in map(bytes.decode, screen) if "█" in line)
        finally:
            process.kill()
    # The margin, which must be light, is ink; and the ink is white, on black.
    assert re.fullmatch("\x1b\\[38;5;231m\x1b\\[48;5;16m█+\x1b\\[0m", top_row.strip())


def test_under_nohup_it_outlives_its_terminal(tmp_path):
    with Server(tmp_path, program=("nohup", sys.executable, ROOT / "app.py")) as server:
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)


def test_it_starts_without_the_libraries_that_few_need(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONVERBOSE", "1")
    with Server(tmp_path) as server:
        assert requests.get(f"{server.url}/healthz").ok
        imported = set(re.findall(r"^import '(\w+)'", server.output, re.MULTILINE))
    assert "flask" in imported
    assert not imported & {*UNUSED, "docx", "fsrs", "networkx", "openpyxl", "python_calamine"}


def test_a_match_outlives_the_deletion_of_its_data_folder(tmp_path, connect):
    with Server(tmp_path / "data") as server:
        ana = connect(server).create("Ana", words=["banana"])
        ana.ok("ready")
        shutil.rmtree(tmp_path / "data")
        wait_until(lambda: "has been put back" in server.output)
        ana.ok("letter", letter="a")
        server.kill()
        assert connect(server.start()).rejoin(ana)["match"]["blanks"] == list("_a_a_a")


def test_a_second_server_gets_neither_the_port_nor_the_store(server, tmp_path):
    data_dir = server.command[server.command.index("--data-dir") + 1]
    same_port = wordroom("--host", "127.0.0.1", "--port", server.port, "--data-dir", tmp_path)
    assert (same_port.returncode, "already in use" in same_port.stderr) == (1, True)
    same_store = wordroom("--host", "127.0.0.1", "--port", 0, "--data-dir", data_dir)
    assert (same_store.returncode, "Another Wordroom server" in same_store.stderr) == (1, True)
    assert requests.get(f"{server.url}/healthz").ok


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--port", "99999"], "--port"),
        (["--public-url", "school.example"], "must look like"),
        (["--dictionary", "missing.txt"], "does not exist"),
        (["--redis", "127.0.0.1"], "Cannot use Redis"),
        (["--redis", "127.0.0.1", "--open-desk"], "does not go with --redis"),
    ],
)
def test_a_bad_flag_gets_a_sentence(tmp_path, flags, message):
    result = wordroom("--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path, *flags)
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_redis_that_is_not_running_gets_a_sentence():
    url = f"redis://127.0.0.1:{free_port()}"
    assert "Cannot use Redis" in wordroom("--host", "127.0.0.1", "--port", 0, "--redis", url).stderr


def test_flags_are_environment_variables_too(tmp_path, monkeypatch):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "unit-4.csv").write_text("cat,furry\ndog,barks")
    (tmp_path / "lists" / "broken.txt").write_bytes(b"%PDF-1.7")
    monkeypatch.setenv("WORDROOM_WORDLISTS", str(tmp_path / "lists"))
    monkeypatch.setenv("WORDROOM_DEBUG_PAYLOADS", "1")
    with Server(tmp_path) as server:
        HttpClient(server.url).create("Ana", settings={"wordlist": "unit-4"})
        assert "broken.txt" in server.output
        assert '"message":"Ana joined"' in server.output


def test_solve_ends_with_the_winning_letters(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("band\nghost\nshin\n")
    for arguments, last in [([], "b s"), (["GH"], "none"), (["g"], "h")]:
        output = wordroom("solve", "--dictionary", words, *arguments).stdout
        assert output.splitlines()[-1] == f"winning letters: {last}"
    assert "FRAGMENT" in wordroom("solve", "g4").stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_match_goes_on_after_the_server_is_stopped(tmp_path, engine, connect, how):
    with Server(tmp_path, *engine) as server:
        ana = connect(server).create("Ana", words=["banana"], settings={"turn_seconds": None})
        ben = connect(server, "polling").join(ana.code, "Ben")
        ana.ok("start", force=True)
        on_turn(ana, ben).ok("letter", letter="a")
        before = ana.state
        assert server.stop(how) == (-how if how == signal.SIGKILL else 0)
        assert "Traceback" not in server.output
        server.start()
        assert connect(server).rejoin(ana)["paused"]
        after = connect(server).rejoin(ben)
        assert (after["match"], after["players"]) == (before["match"], before["players"])


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_play_resumes_after_the_disk_was_full(tmp_path, engine, connect):
    with Server(tmp_path, *engine) as server:
        ana = connect(server).create("Ana", words=["banana"])
        ana.ok("ready")
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        assert ana.send("letter", letter="a")["error"] == "unavailable"
        assert requests.get(f"{server.url}/healthz").status_code == 503
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        wait_until(lambda: requests.get(f"{server.url}/healthz").ok)
        ana.ok("letter", letter="a")
        assert ana.state["players"][0]["points"] == 30

"""`wordroom bot` against a real server."""

import signal
from contextlib import ExitStack

import pytest

from game.arena.live import Chore, next_chore
from tests.support.bot_files import GHOST_STARTER, HANGMAN_STARTER, moving, wordroom, write_bot
from tests.support.clients import HttpClient
from tests.support.server import Server

BRISK = {"turn_seconds": None, "break_seconds": 0, "bot_delay_ms": 0}
FRUIT = ["banana", "cherry"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--rate-limit", "0") as server:
        yield server


@pytest.fixture
def send_in(tmp_path):
    """Starts a bot in a host's room, and waits until it has its seat."""
    with ExitStack() as bots:

        def send_in(host, file):
            bot = bots.enter_context(wordroom(tmp_path, "bot", file, host.code, "--url", host.url))
            bot.says("Playing in room")
            return bot

        yield send_in


def new_class(server, **settings):
    client = HttpClient(server.url)
    return client.create("Ms Oak", role="instructor", words=FRUIT, settings=BRISK | settings)


def start(teacher):
    teacher.wait_for(lambda state: all(each["ready"] for each in state["players"]))
    teacher.ok("start")


def results_of(host):
    return host.wait_for(lambda state: state["results"])["results"]


def test_two_bots_go_through_every_mode_of_a_class(server, send_in):
    teacher = new_class(server)
    bots = [send_in(teacher, HANGMAN_STARTER) for _ in range(2)]
    assert [each["name"] for each in teacher.state["players"]] == ["hangman_bot", "hangman_bot 2"]
    modes = [
        {},
        {"teams": 2},
        {"mode": "race", "teams": 0, "break_seconds": None},
        {"mode": "tournament", "heats": 1},
        {"mode": "practice"},
    ]
    for settings in modes:
        if settings:
            teacher.wait_for(lambda state: all(each["ready"] for each in state["players"]))
            teacher.ok("reset")
            teacher.ok("settings", **settings)
            teacher.ok("start", force=True)
        else:
            start(teacher)
        if settings.get("mode") == "practice":
            teacher.wait_for(lambda s: all(each["sets"] > 1 for each in s["practice"]["students"]))
            teacher.ok("finish")
        first, _second = results_of(teacher)["standings"]  # with no timer, both had to move
        assert first["points"] > 0, settings
    assert not any("spare move" in bot.output or "refused" in bot.output for bot in bots)

    teacher.ok("kick", client_id=teacher.state["players"][0]["client_id"])
    assert bots[0].ends() == 1
    assert bots[0].output.endswith("Error: The host has removed this bot.\n")
    bots[1].process.send_signal(signal.SIGINT)
    assert bots[1].ends() == 0
    assert teacher.state["players"] == []


def test_bots_run_a_superghost_tournament_that_has_no_timers(server, send_in, tmp_path):
    settings = {"game": "ghost", "lives": 1, "ends": "both", "challenges": True}
    ana = HttpClient(server.url)
    ana.create("Ana", settings=BRISK | settings | {"mode": "tournament", "break_seconds": None})
    ana.ok("add_bot", level="easy")
    body = "return {'challenge': True} if view['may_challenge'] else {'letter': 'e', 'end': 'left'}"
    bots = [send_in(ana, write_bot(tmp_path, name, moving(body))) for name in ("ben", "cy")]
    ana.ok("leave")
    for bot in bots:
        bot.says("Heat 2 of")
        bot.says("Game over")
        assert "spare move" not in bot.output


def test_a_bot_returns_after_a_restart(tmp_path, send_in):
    with Server(tmp_path / "data") as server:
        ana = HttpClient(server.url).create("Ana", settings=BRISK | {"game": "ghost", "lives": 2})
        bot = send_in(ana, GHOST_STARTER)
        ana.ok("ready")
        ana.wait_for(has_the_turn(ana))
        server.kill()
        bot.says("The connection has dropped")
        server.start()
        bot.says("Back in the room")
        ana.rejoin(ana)
        while (state := ana.wait_for(lambda s: s["results"] or has_the_turn(ana)(s)))["match"]:
            ana.ok("letter", letter="x")
        assert state["results"]["message"].endswith("ghost_bot wins!")
        assert len(state["players"]) == 2


def has_the_turn(client):
    def check(state):
        match = state["match"]
        turn = match and not state["paused"] and match["turn"]
        return turn and turn["client_id"] == client.client_id

    return check


def test_a_bot_of_letters_answers_a_challenge_and_sets_a_word(server, send_in, tmp_path):
    settings = {"game": "ghost", "lives": 1, "challenges": True, "ends": "both"}
    ana = HttpClient(server.url).create("Ana", settings=BRISK | settings)
    bot = send_in(ana, write_bot(tmp_path, "plain", moving("return 'e'")))
    ana.ok("ready")
    if not ana.wait_for(has_the_turn(ana))["match"]["fragment"]:
        ana.ok("letter", letter="b")
        ana.wait_for(has_the_turn(ana))
    ana.ok("challenge")
    assert results_of(ana)["rounds"][0]["reason"] == "failed_challenge"

    ana.ok("reset")
    ana.ok("settings", game="hangman", wordlist="players")
    ana.ok("ready")
    if ana.wait_for(has_the_turn(ana))["match"]["setting"]:
        ana.ok("skip")
    match = ana.wait_for(has_the_turn(ana))["match"]
    assert match["setter"] != ana.client_id
    assert len(match["blanks"]) > 4
    assert "spare move" not in bot.output


def test_faults_are_told_and_hold_nobody_up(server, send_in, tmp_path):
    source = moving("print('thinking'); return '7' if view['guessed'] else 1 / 0")
    teacher = new_class(server, max_strikes=2, rounds=1)
    bot = send_in(teacher, write_bot(tmp_path, "ana", source))
    start(teacher)
    assert results_of(teacher)["ending"] == "played"
    assert bot.output.count("ana.py, line 3: raised ZeroDivisionError") == 1
    assert "ana.py, line 2: move returned '7'. The room refused it: letter: Choose" in bot.output
    assert 2 <= bot.output.count("thinking") == bot.output.count("spare move") <= 7


def test_a_bot_that_cannot_play_says_why_and_takes_no_seat(server, tmp_path):
    teacher, empty = new_class(server), write_bot(tmp_path, "ana", "")
    for file, code, url, told in [
        (empty, teacher.code, server.url, "ana.py: has no function move(view, words)"),
        (GHOST_STARTER, "BBBBBB", server.url, "room"),
        (GHOST_STARTER, teacher.code, f"{server.url}/nowhere", "No Wordroom answers at"),
    ]:
        with wordroom(tmp_path, "bot", file, code, "--url", url) as bot:
            assert bot.ends() == 1
            (line,) = bot.output.splitlines()
            assert told in line
    assert teacher.state["players"] == []


@pytest.mark.parametrize(
    ("mode", "class_room", "break_ms", "chore"),
    [
        ("turns", True, None, None),
        ("turns", False, 4000, None),
        ("turns", False, None, Chore("next_round", 2)),
        ("race", True, 4000, Chore("next_round", 0)),
    ],
)
def test_a_bot_cuts_short_no_break_but_its_own(mode, class_room, break_ms, chore):
    match = {"turn": None, "finished": False, "break_ms": break_ms}
    state = {"phase": "playing", "class_room": class_room, "settings": {"mode": mode}}
    assert next_chore(state | {"match": match, "paused": None}, "p1") == chore
    assert next_chore(state | {"match": match, "paused": "host"}, "p1") is None

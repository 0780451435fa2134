import json
import logging

import pytest

from game.service.commands.table import COMMANDS
from tests.support.world import spell

MOVES = ["letter", "guess", "skip"]
HOST_ONLY = {
    "clear_watchers": {},
    "shuffle_teams": {},
    "set_team": {"client_id": "p1", "team": 1},
    "pins": {},
    "voters": {},
    "desk": {"desk": "key"},
    "words": {"words": ["cat"]},
    "add_bot": {"level": "easy"},
    "start": {},
    "replay": {},
    "reset": {},
    "finish": {},
    "pause": {},
    "resolve": {},
    "kick": {"client_id": "p1"},
    "rename": {"client_id": "p1", "name": "Zed"},
    "door": {"open": False},
}
BAD_FIELDS = [
    ("create", {}, "name"),
    ("create", {"name": "Zed", "role": "king"}, "role"),
    ("create", {"name": "Zed", "settings": []}, "settings"),
    ("create", {"name": "Zed", "settings": {"rounds": 0}}, "rounds"),
    ("create", {"name": "Zed", "words": []}, "words"),
    ("join", {"name": "Zed"}, "code"),
    ("watch", {"code": 5}, "code"),
    ("sync", {"version": "1"}, "version"),
    ("words", {"words": "cat"}, "words"),
    ("words", {"words": ["cat"] * 5001}, "words"),
    ("words", {"words": ["cat", "1234"]}, "words[1]"),
    ("words", {"words": ["x" * 41]}, "words[0]"),
    ("words", {"words": [{"clue": "furry"}]}, "words[0].word"),
    ("words", {"words": [{"word": "cat", "clue": "x" * 301}]}, "words[0]"),
    ("add_bot", {"level": "expert"}, "level"),
    ("ready", {"ready": "yes"}, "ready"),
    ("start", {"force": 1}, "force"),
    ("loading", {}, "progress"),
    ("loading", {"progress": 101}, "progress"),
    ("loading", {"progress": float("nan")}, "progress"),
    ("letter", {"letter": "ab"}, "letter"),
    ("letter", {"letter": "1"}, "letter"),
    ("letter", {"letter": ""}, "letter"),
    ("letter", {"letter": "a", "turn": "1"}, "turn"),
    ("guess", {"word": "!!"}, "word"),
    ("guess", {"word": "x" * 41}, "word"),
    ("chat", {"text": " "}, "text"),
    ("chat", {"text": "x" * 301}, "text"),
    ("chat", {"text": "oh f u c k"}, "text"),
    ("kick", {"client_id": "p9"}, "client_id"),
    ("kick", {"client_id": "p1"}, "client_id"),
    ("rename", {"client_id": "p1", "name": ""}, "name"),
    ("door", {}, "open"),
]


def send_raw(player, text):
    """Send a packet that no client library would write, and return its acknowledgement."""
    client = player.socket
    client.socketio.server._handle_eio_message(client.eio_sid, text)
    return client.acks["args"][0]


@pytest.mark.parametrize(("command", "fields", "field"), BAD_FIELDS)
def test_bad_input_names_the_field_and_changes_nothing(world, command, fields, field):
    (ana,) = world.friends(1)
    before = world.store.load(ana.code)
    ana.forget()
    assert ana.refused(command, **fields) == "invalid"
    assert ana.message.startswith(f"{field}:")
    assert (world.store.load(ana.code), world.store.count()) == (before, 1)
    assert ana.events("update") == []


@pytest.mark.parametrize("command", [*COMMANDS, *MOVES])
@pytest.mark.parametrize("data", ["text", 7, [], True])
def test_a_command_takes_one_object(world, command, data):
    (ana,) = world.friends(1)
    assert ana.socket.emit(command, data, callback=True)["error"] == "invalid"


@pytest.mark.parametrize(
    "command", [*(n for n, c in COMMANDS.items() if c.kind != "arrival"), *MOVES]
)
def test_a_command_needs_a_room_before_it_needs_valid_fields(world, command):
    assert world.socket().socket.emit(command, 7, callback=True)["error"] == "not_in_room"


@pytest.mark.parametrize(("command", "fields"), HOST_ONLY.items())
def test_only_the_host_may(world, command, fields):
    _, ben = world.friends()
    assert ben.refused(command, **fields) == "not_allowed"


@pytest.mark.parametrize("command", ["finish", "pause", "resume", "resolve", "skip", "next_round"])
def test_a_match_command_in_the_lobby_is_in_the_wrong_phase(world, command):
    (ana,) = world.friends(1)
    assert ana.socket.emit(command, callback=True)["error"] == "wrong_phase"


@pytest.mark.parametrize(
    "packet",
    ['21["dance"]', '21["disconnect",{}]', '21["*"]', "21[[]]", "21[]", "21{", "21" + "[" * 9999],
)
def test_any_event_gets_a_reply(world, packet):
    (ana,) = world.friends(1)
    assert send_raw(ana, packet)["error"] == "unknown_command"
    assert ana.me["connected"]


def test_half_an_emoji_or_a_line_break_is_tidied_away(world):
    (ana,) = world.friends(1)
    assert send_raw(ana, r'21["chat",{"text":"hi\ud83d\nthere"}]')["ok"]
    assert ana.last("chat")["message"] == "Ana: hi there"
    assert send_raw(ana, r'22["settings",{"\ud83d":1}]')["error"] == "invalid"


def test_a_fault_in_a_command_is_answered_and_changes_nothing(world, monkeypatch):
    first, _ = world.match()
    before = first.state
    with monkeypatch.context() as patch:
        patch.setattr("game.board.rounds.follow", lambda *args: 1 / 0)
        assert first.refused("letter", letter="a") == "internal"
    assert first.state == before


def test_sync_sends_the_state_only_to_a_page_that_is_wrong(world):
    ana, ben = world.friends()
    version = ana.state["version"]
    assert ana.ok("sync", version=version) == {"ok": True}
    assert ana.ok("sync", version=version + 5)["state"]["version"] == version
    ben.ok("ready")
    assert ana.ok("sync", version=version)["state"]["version"] == version + 1


def test_no_secret_reaches_a_player_a_page_or_the_log(world, caplog):
    caplog.set_level(logging.DEBUG, "game.payloads")
    teacher, ana, ben = world.class_match(2, ["quokka", "wombat"])
    ana.ok("guess", word="quokka")
    ben.ok("letter", letter="z")
    world.socket().join(ana.code, "Zed", request_id="r" * 16)
    teacher.ok("reset")
    teacher.ok("words", words=["quokka", "wombat"])
    teacher.ok("start", force=True)
    ana.ok("guess", word="wombat")
    pages = [f"/r/{ana.code}", f"/r/{ana.code}/screen", f"/api/rooms/{ana.code}"]
    seen = [world.web.get(page).text for page in pages] + [caplog.text]
    seen.append(json.dumps([ben.events("update"), world.socket().ok("watch", code=ana.code)]))
    revealed = {payload["word"] for payload in ben.payloads("round_end")}
    assert "command guess" in caplog.text
    assert '"type":"match_start"' in caplog.text
    for secret in {"quokka", "wombat", teacher.token, ana.token, ben.token} - revealed:
        assert secret not in "".join(seen)
    assert ana.token.encode() not in world.store.load(ana.code).data


def test_a_seed_repeats_words_and_turns_but_never_tokens(make_world):
    def play(seed):
        players = make_world(seed=seed).friends(3, max_strikes=1, break_seconds=0)
        for player in players:
            player.ok("ready")
        spell("zzzzz", *players)
        return players[0].payloads(), players[0].token, players[0].code

    first, again, other = play(7), play(7), play(8)
    assert first[0] == again[0] != other[0]
    assert first[1] != again[1]
    assert first[2] != again[2]


@pytest.mark.parametrize("packet", ["9", "x", "4", "599-[]", "3", "6", b"\x00"])
def test_a_packet_that_is_no_command_is_dropped(world, packet):
    (ana,) = world.friends(1)
    world.socketio.server._handle_eio_message(ana.socket.eio_sid, packet)
    assert ana.me["connected"]


def test_a_page_that_is_in_step_is_answered_without_the_store(world, monkeypatch):
    (ana,) = world.match(1)
    ana.ok("sync", version=0)
    world.wait(20)
    version = ana.state["version"]
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "load", None)
        assert ana.ok("sync", version=version) == {"ok": True}
    world.returning(ana)
    assert ana.refused("sync", version=version) == "not_in_room"


def test_a_page_that_is_in_step_is_still_heard_after_a_timeout(world):
    (ana,) = world.match(1)
    for _ in range(3):
        ana.ok("sync", version=ana.events("update")[-1]["state"]["version"])
        world.wait(20)
    assert (len(ana.payloads("timeout")), ana.payloads("paused")) == (3, [])

"""Rooms stored by every earlier version open whole, and can be played to the end."""

import json
import shutil

import pytest

from game.storage import format
from game.storage.redis import RedisStore
from game.storage.sqlite import SqliteStore
from tests.support.redis import RedisServer
from tests.support.stored_rooms import STORES, restore_redis, structures


def expectations(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


CASES = [
    pytest.param(folder, room, id=f"{folder.name}-{name}")
    for folder in sorted(STORES.iterdir())
    for name, room in expectations(folder)["rooms"].items()
]


def assert_contains(found, expected):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(found[key], value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_contains(*pair)
    else:
        assert found == expected


def test_nothing_that_is_stored_has_changed_without_a_new_format():
    pinned = STORES / f"format-{format.VERSION}" / "structures.json"
    assert structures() == json.loads(pinned.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture
def reopen(request, make_world, tmp_path):
    def reopen(folder, room):
        """A server on a copy of the store, and the room's players back in their seats."""
        if (folder / "redis.json").exists():
            url = request.getfixturevalue("redis_url")
            restore_redis(url, folder / "redis.json")
            store = RedisStore(url)
        else:
            store = SqliteStore(shutil.copytree(folder, tmp_path / "store"))
        world = make_world(store, now=expectations(folder)["time"])
        players = [world.socket() for _ in room["tokens"]]
        for player, token in zip(players, room["tokens"], strict=True):
            player.ok("join", code=room["state"]["code"], token=token, autoload=True)
        return world, players

    return reopen


def make_any_move(player):
    match = player.match or {"alphabet": "z"}
    untried = [key for key in match["alphabet"] if key not in match.get("guessed", ())]
    player.send("next_round")
    player.send("set_word", word="cat")
    player.send("letter", letter=untried[-1])


def without_doubles(match):
    """It no longer repeats `state.paused` and `ballot`."""
    return match and {k: v for k, v in match.items() if k not in ("paused", "pause", "tally")}


@pytest.mark.parametrize(("folder", "room"), CASES)
def test_a_stored_room_opens_whole(reopen, folder, room):
    (world, players), expected = reopen(folder, room), dict(room["state"])

    # What a restart is meant to change.
    del expected["version"]
    expected["match"] = without_doubles(expected["match"])
    if tables := expected.get("top_tables"):
        expected["top_tables"] = [t | {"match": without_doubles(t["match"])} for t in tables]
    if expected["phase"] == "loading":
        expected |= {"phase": "lobby", "locked": False}
    if expected["phase"] != "playing":
        expected["players"] = [
            row | {"ready": bool(row["bot"]), "progress": None} for row in expected["players"]
        ]
    ends_ms, is_practice = expected.pop("ends_ms", None), "practice" in expected
    assert (players[0].state["ends_ms"] or 0) >= (ends_ms or 0)
    assert_contains(players[0].state, expected)

    host = next(player for player in players if player.client_id == expected["host"])
    if expected["phase"] != "playing":
        host.ok("start", force=True)
    for step in range(500):
        if host.state["phase"] == "results":
            break
        host.send("resume")
        for player in players:
            make_any_move(player)
        world.wait(host.state["ends_ms"] / 1000 + 1 if is_practice and step > 10 else 1)
    assert host.state["results"]["ending"] in ("played", "time")
    has_students = bool(host.fetch("/report.json").json["students"])
    assert has_students == (expected["settings"].get("mode") != "whiteboard")


@pytest.mark.parametrize("folder", [STORES / "format-1", STORES / "format-1-redis"])
def test_a_new_name_reaches_the_sentences_that_format_1_stored(reopen, folder):
    _, players = reopen(folder, expectations(folder)["rooms"]["ghost_break"])
    host = next(each for each in players if each.client_id == "p1")
    loser = host.match["outcome"]["loser"]
    host.ok("rename", client_id=loser, name="Zed")
    assert "so Zed loses the round" in host.match["outcome"]["message"]


@pytest.mark.parametrize("folder", [STORES / "format-1", STORES / "format-1-redis"])
def test_format_1_keeps_its_own_list_and_its_replay(reopen, folder):
    _, (teacher, *_) = reopen(folder, expectations(folder)["rooms"]["results"])
    assert [each["word"] for each in teacher.fetch("/words").json["words"]] == [
        "élève",
        "le chat (m.)",
    ]
    assert teacher.state["report"] == {"to_replay": len(teacher.state["results"]["missed"])}
    assert "Ana" in teacher.fetch("/report.csv").text

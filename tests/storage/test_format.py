"""Rooms stored by every earlier version open whole, and can be played to the end."""

import json
import shutil

import pytest

from game.storage.sqlite import SqliteStore
from tests.support.stored_rooms import STORES

CASES = [
    pytest.param(path.parent, room, id=f"{path.parent.name}-{name}")
    for path in sorted(STORES.glob("*/expected.json"))
    for name, room in json.loads(path.read_text(encoding="utf-8"))["rooms"].items()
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


@pytest.mark.parametrize(("folder", "room"), CASES)
def test_a_stored_room_opens_whole(make_world, tmp_path, folder, room):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    world, expected = make_world(SqliteStore(tmp_path)), dict(room["state"])
    players = [world.socket() for _ in room["tokens"]]
    for player, token in zip(players, room["tokens"], strict=True):
        player.ok("join", code=expected["code"], token=token, autoload=True)

    # What a restart is meant to change.
    del expected["version"]
    if expected["phase"] == "loading":
        expected |= {"phase": "lobby", "locked": False}
    if expected["phase"] != "playing":
        expected["players"] = [
            row | {"ready": bool(row["bot"]), "progress": None} for row in expected["players"]
        ]
    assert_contains(players[0].state, expected)

    host = next(player for player in players if player.client_id == expected["host"])
    if expected["phase"] != "playing":
        host.ok("start", force=True)
    for _ in range(500):
        if host.state["phase"] == "results":
            break
        for command in ("resume", "next_round"):
            host.send(command)
        for player in players:
            match = host.match or {"alphabet": "z"}
            untried = [key for key in match["alphabet"] if key not in match.get("guessed", ())]
            player.send("letter", letter=untried[-1])
        world.wait(1)
    assert host.state["results"]["rounds"]

"""Write rooms in every phase as the fixture for a new stored format.

Run `python -m tests.support.stored_rooms` once for each format, and never change what it wrote.
"""

import json
from pathlib import Path

from game.storage import format
from game.storage.sqlite import SqliteStore
from tests.support.world import World, spell

STORES = Path(__file__).parents[1] / "fixtures" / "stores"
WORDS = [{"word": "élève", "clue": "pupil"}, {"word": "le chat (m.)", "clue": "cat"}]


def lobby(world):
    players = world.friends(2, WORDS, scene="rocket")
    players[0].ok("add_bot", level="medium")
    players[0].ok("door", open=False)
    players[1].ok("ready")
    return players


def loading(world):
    players = world.class_match(2, WORDS, autoload=False)
    players[1].ok("loading", progress=40)
    return players


def failed_load(world):
    players = world.friends(2, autoload=False)
    for player in players:
        player.ok("ready")
    players[1].ok("loading", failed=True)
    return players


def hangman_turn(world):
    players = world.match(2, WORDS)
    spell("ez", *players)
    players[0].ok("guess", word="bandit")
    return players


def open_vote(world):
    _, ana, ben = players = world.class_match(2, WORDS)
    ana.ok("letter", letter="e")
    ben.ok("letter", letter="l")
    ben.ok("skip")
    return players


def paused(world):
    players = world.class_match(3, game="ghost", teams=2)
    players[0].ok("pause")
    return players


def ghost_turn(world):
    players = world.match(3, game="ghost", lives=1, break_seconds=0)
    spell("xgh", *players)
    return players


def ghost_break(world):
    players = world.match(2, game="ghost", break_seconds=None)
    spell("ghost", *players)
    return players


def results(world):
    teacher, ana = players = world.class_match(1, WORDS, max_strikes=1, break_seconds=0)
    for letter in "ezz":
        ana.ok("letter", letter=letter)
    teacher.ok("replay")
    return players


SCENES = [lobby, loading, failed_load, hangman_turn, open_vote, paused, ghost_turn, ghost_break]

if __name__ == "__main__":
    folder = STORES / f"format-{format.VERSION}"
    folder.mkdir(parents=True)
    world = World(SqliteStore(folder))
    rooms = {}
    for scene in [*SCENES, results]:
        players = scene(world)
        rooms[scene.__name__] = {"tokens": [p.token for p in players], "state": players[0].state}
    world.store.close()
    expected = json.dumps({"time": world.now, "rooms": rooms}, indent=1, ensure_ascii=False)
    (folder / "expected.json").write_text(expected + "\n", encoding="utf-8")

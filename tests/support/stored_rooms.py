"""Write rooms in every phase and mode, and a desk, as the fixtures for a new stored format.

Run `python -m tests.support.stored_rooms` once for each format, and never change what it wrote.
"""

import base64
import json
import tempfile
from pathlib import Path

import redis
from msgspec import NODEFAULT, inspect, structs

from game.board.model import Board
from game.questions.question import Question
from game.room.mode import Mode
from game.room.model import Room
from game.rules.game import Game
from game.storage import format
from game.storage.redis import RedisStore
from game.storage.sqlite import SqliteStore
from tests.support import exams, racing, stored_desks
from tests.support.redis import RedisServer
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


def race(world):
    _, ana, ben, cy = players = racing.race(world, 3, teams=2)
    racing.finish_deck(ana)
    racing.give_up(ben)
    ben.ok("guess", word="appel")
    cy.ok("skip")
    world.wait(1)
    return players


def race_results(world):
    players = race(world)
    players[0].ok("finish")
    return players


def practice(world):
    _, ana, ben = players = world.class_match(2, racing.CLUED, mode="practice", rounds=2, days=90)
    racing.answer(ana)
    ana.ok("guess", word=racing.word_of(ana))
    racing.answer(ben, strikes=1)
    return players


def tournament(world):
    players = world.class_match(5, mode="tournament", game="ghost", lives=1, challenges=True)
    players[0].ok("resolve")
    players[0].ok("next_round")
    return players


def superghost(world):
    players = world.match(2, game="ghost", ends="both", challenges=True)
    spell("os", *players)
    players[0].ok("challenge")
    return players


def set_word(world):
    players = world.friends(3, wordlist="players")
    players[0].ok("start", force=True)
    next(each for each in players if each.has_turn).ok("set_word", word="banana", clue="fruit")
    return players


def stakes(world):
    _, ana, ben = players = racing.race(world, 2, ask="stakes", minutes=1)
    racing.answer(ana)
    ana.ok("stake", kind="choose")
    racing.give_up(ben)
    world.wait(1)
    return players


def ladder(world):
    _, ana, _ = players = world.class_match(2, racing.CLUED, mode="practice", ask="mixed", days=90)
    for _ in range(3):
        ana.ok("next_round")
    return players


def exam(world):
    _, ana, ben = players = exams.exam(world, minutes=1)
    exams.sit(ana, apple="appel")
    ben.ok("draft", word="lem")
    world.wait(1)
    return players


def whiteboard(world):
    players = world.classroom(0, WORDS, mode="whiteboard", teams=2)
    players[0].ok("start")
    players[0].ok("letter", letter="e")
    return players


# Those that move the clock come first, or the others' bots would play on.
SCENES = [stakes, exam, race, race_results, practice, ladder, tournament, superghost, set_word]
SCENES += [lobby, loading, failed_load, hangman_turn, open_vote, paused, ghost_turn, ghost_break]
SCENES += [results, whiteboard]


def write_scenes(store, folder):
    world = World(store)
    seated = {scene.__name__: scene(world) for scene in SCENES}
    rooms = {
        name: {"tokens": [p.token for p in players], "state": players[0].ok("state")["state"]}
        for name, players in seated.items()
    }
    store.close()
    _write_json(folder / "expected.json", {"time": world.now, "rooms": rooms})


def structures():
    """Every stored structure, with its fields and their defaults."""
    games = [each for each in Game.by_key.values() if each.__module__.startswith("game.")]
    roots = [Room, Board, *stored_desks.STRUCTURES, *games, *Mode.by_key.values()]
    roots += Question.by_key.values()
    found, classes, pending = {}, {}, list(inspect.multi_type_info(roots))
    while pending:
        node = pending.pop()
        if not isinstance(node, inspect.Type):
            continue
        if not hasattr(node, "fields"):
            inside = structs.astuple(node)
            pending += [
                each for part in inside for each in (part if isinstance(part, tuple) else [part])
            ]
        elif (name := node.cls.__name__) in found:
            assert classes[name] is node.cls, f"two stored structures are called {name}"
        else:
            classes[name] = node.cls
            found[name] = [
                each.name if each.default is NODEFAULT else f"{each.name}={each.default!r}"
                for each in node.fields
            ]
            pending += [each.type for each in node.fields]
    return dict(sorted(found.items()))


def dump_redis(url, path):
    with redis.Redis.from_url(url) as client:
        readers = {
            "string": lambda key: client.get(key).decode(),
            "hash": lambda key: {
                field.decode(): base64.b64encode(value).decode()
                for field, value in client.hgetall(key).items()
            },
            "zset": lambda key: {
                member.decode(): str(score)
                for member, score in client.zrange(key, 0, -1, withscores=True)
            },
        }
        kinds = {key.decode(): client.type(key).decode() for key in sorted(client.keys())}
        _write_json(path, {key: [kind, readers[kind](key)] for key, kind in kinds.items()})


def restore_redis(url, path):
    with redis.Redis.from_url(url) as client:
        client.flushdb()
        for key, (kind, value) in json.loads(path.read_text(encoding="utf-8")).items():
            if kind == "string":
                client.set(key, value)
            elif kind == "hash":
                client.hset(key, mapping={at: base64.b64decode(v) for at, v in value.items()})
            else:
                client.zadd(key, value)


def _write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    on_file, on_redis = (STORES / f"format-{format.VERSION}{end}" for end in ("", "-redis"))
    on_file.mkdir()
    on_redis.mkdir()
    _write_json(on_file / "structures.json", structures())
    write_scenes(SqliteStore(on_file), on_file)
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as server:
        write_scenes(RedisStore(server.url), on_redis)
        dump_redis(server.url, on_redis / "redis.json")
    of_desks = stored_desks.DESKS / on_file.name
    of_desks.mkdir()
    _write_json(of_desks / "expected.json", stored_desks.write_desk(of_desks))

"""Whether what the record says of a student is true."""

from collections.abc import AsyncIterator
from contextlib import closing
from itertools import permutations
from random import Random
from typing import Any

from bench.load.client import Clients
from bench.load.driving import Plan
from bench.load.figures import Figure
from bench.load.pupils import Copier, LetterTapper, Mistyper, Pupil, RandomChooser, play_together
from bench.load.rooms import words_by_clue
from bench.load.simulation import Send, Simulation
from game.storage.sqlite import SqliteStore

WORDS, WORDS_A_SET, SETS_A_DAY, DAYS = 40, 10, 2, 7
DAY = 24 * 60 * 60
MUCH_MORE = 15  # points of the share known
CLASS: dict[str, tuple[type[Pupil], float]] = {
    "Honest, knows a third": (Pupil, 0.35),
    "Honest, knows two thirds": (Pupil, 0.65),
    "Honest, knows nearly all": (Pupil, 0.9),
    "Copier": (Copier, 0),
    "Letter-tapper": (LetterTapper, 0.2),
    "Random chooser": (RandomChooser, 0.1),
    "Often mistypes": (Mistyper, 0.8),
}


async def week(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Seven kinds of student race at Hangman, and then practise 40 words for a week."""
    words, luck = words_by_clue(WORDS), Random(1)
    pupils = {
        name: kind(words, set(luck.sample([*words.values()], round(share * WORDS))), luck)
        for name, (kind, share) in CLASS.items()
    }
    with closing(SqliteStore(None)) as store:
        shown = _shares_on_the_desk(Simulation(store), words, pupils)
    truth = {name: 100 * len(pupil.knows) / WORDS for name, pupil in pupils.items()}
    for name, share in truth.items():
        yield Figure(f"{name} ({share:.0f}%): the desk is out by", abs(shown[name] - share), "%", 5)
    pairs = permutations(truth, 2)
    upside_down = sum(truth[a] + MUCH_MORE <= truth[b] and shown[a] > shown[b] for a, b in pairs)
    yield Figure("Shown above someone who knows much more", upside_down, "", 0)


def _shares_on_the_desk(
    server: Simulation, words: dict[str, str], pupils: dict[str, Pupil]
) -> dict[str, float]:
    key = server.api("POST", "desks")["key"]
    class_id = server.api("POST", "desk/classes", key, name="7B")["id"]
    entries, pins = [{"word": word, "clue": clue} for clue, word in words.items()], dict[str, str]()

    def open_room(**settings: object) -> list[Send]:
        host, seats = server.socket(), [server.socket() for _ in pupils]
        about = {"desk": key, "class_id": class_id, "words": entries, "role": "instructor"}
        code = host("create", name="Host", settings=settings, **about)["code"]
        for name, send in zip(pupils, seats, strict=True):
            seat = send("join", code=code, name=name, pin=pins.get(name), autoload=True, page=True)
            pins.setdefault(name, seat.get("pin", ""))
        host("start", force=True)
        return seats

    seats = open_room(mode="race", rounds=WORDS)
    play_together(server, [*map(Pupil.play, pupils.values(), seats)])
    seats = open_room(mode="practice", ask="mixed", rounds=WORDS_A_SET, days=DAYS + 1)
    for _ in range(DAYS):
        server.wait_until(server.now + DAY)
        for _ in range(SETS_A_DAY):
            for send in seats:
                if send("state")["state"]["match"]["finished"]:
                    send("next_round")
            play_together(server, [*map(Pupil.play, pupils.values(), seats)])
    rows = server.api("GET", f"desk/classes/{class_id}/progress", key)["students"]
    return {row["name"]: 100 * row["known"] / WORDS for row in rows}


async def misspellings(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Each misspelling of --misspellings, typed as an answer, and tapped out as letters."""
    if not plan.misspellings:
        return
    lines = plan.misspellings.read_text(encoding="utf-8").splitlines()
    pairs = [(word, wrong) for word, wrong in (line.split("\t") for line in lines if line)]
    yield Figure("Misspellings", len(pairs))
    ways = {"typed": ("type", False), "typed at Hangman": ("hangman", False)}
    for way, (ask, taps) in (ways | {"tapped at Hangman": ("hangman", True)}).items():
        with closing(SqliteStore(None)) as store:
            results = _misspell(Simulation(store), pairs, ask, taps=taps)
        yield Figure(f"Recorded as known when {way}", results.count("knew"), "", 0)


def _misspell(
    server: Simulation, pairs: list[tuple[str, str]], ask: str, *, taps: bool
) -> list[str]:
    results = []
    for word, wrong in pairs:
        send, words = server.socket(), [{"word": word, "clue": "a clue"}]
        settings = {"mode": "race", "ask": ask, "break_seconds": None}
        send("create", name="Ana", settings=settings, words=words, autoload=True)
        send("start")
        letters = dict.fromkeys(filter(str.isalpha, wrong.lower()))
        moves: list[Any] = [("letter", {"letter": each}) for each in letters]
        for command, fields in [*(moves if taps else [("guess", {"word": wrong})]), ("skip", {})]:
            if (match := send("state")["state"]["match"]) and match["turn"]:
                send(command, **fields)
        results.append(send("review")["words"][0]["first"])
        send("leave")
        server.wait_until(server.now + 2)  # for the limit on new rooms
    return results

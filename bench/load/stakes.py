"""Whether the only way to do well at Stakes is to know the words."""

from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from random import Random
from statistics import correlation, mean

from bench.load.client import Clients
from bench.load.driving import Plan
from bench.load.figures import Figure
from bench.load.pupils import (
    COMMON_LETTERS,
    Copier,
    Match,
    Move,
    Pupil,
    RandomChooser,
    play_together,
)
from bench.load.rooms import words_by_clue
from bench.load.simulation import Simulation
from game.storage.sqlite import SqliteStore

WORDS, STUDENTS, OF_EACH = 30, 28, 4
KEYS_A_SECOND = (2, 4)
# How likely they are to pick the word from four, to know each of its letters, and to spell it.
LEVELS = {
    "has only met the word": (0.8, 0.0, 0.0),
    "knows roughly how it goes": (0.95, 0.8, 0.2),
    "knows it": (1.0, 1.0, 0.95),
}
STAKES = ("choose", "hangman", "type")


@dataclass
class Staker(Pupil):
    """Always makes the same stake, at one level of knowledge of every word."""

    stake: str = "type"
    level: tuple[float, float, float] = (0, 0, 0)

    def move(self, match: Match, word: str) -> Move:
        question, chance = match["question"], self.luck.random()
        recognises, has_letter, spells = (chance < each for each in self.level)
        if question["kind"] == "stake":
            return "stake", {"kind": self.stake}
        if question["choices"]:
            return self.pick(question, word) if recognises else self.pick_blindly(question)
        if not match["blanks"]:
            return ("guess", {"word": word}) if spells else ("skip", {})
        letters = word if has_letter else COMMON_LETTERS
        return "letter", {"letter": next(each for each in letters if each not in match["guessed"])}


async def stakes(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """Simulated students race for 5 minutes on 30 words, with `ask: stakes`."""
    words, luck = words_by_clue(WORDS), Random(1)

    def pupil(kind: type[Pupil], share: float) -> Pupil:
        known = set(luck.sample([*words.values()], round(share * WORDS)))
        return kind(words, known, luck, luck.uniform(*KEYS_A_SECOND))

    shares = [0.1 + 0.85 * number / (STUDENTS - 1) for number in range(STUDENTS)]
    points, idle = _race([pupil(Pupil, share) for share in shares])
    yield Figure("Time with nothing to do before the bell, the idlest", max(idle), "s", 0)
    spearman = correlation(_ranks(shares), _ranks(points))
    yield Figure("1 less the Spearman correlation of rank and knowledge", 1 - spearman, "", 0.2)

    kinds = {Pupil: 0.5, RandomChooser: 0, Copier: 0}
    points, _ = _race([pupil(kind, share) for kind, share in kinds.items() for _ in range(OF_EACH)])
    honest, tapping, copying = (
        mean(points[at : at + OF_EACH]) for at in range(0, 3 * OF_EACH, OF_EACH)
    )
    yield Figure(
        "Random tapping, over an honest student who knows half", tapping / honest, "×", 0.25
    )
    yield Figure("Skipping and copying, over the same", copying / honest, "×", 0.25)

    best = set()
    for name, level in LEVELS.items():
        points, _ = _race([Staker(words, set(), luck, stake=each, level=level) for each in STAKES])
        best.add(STAKES[points.index(max(points))])
        for stake, scored in zip(STAKES, points, strict=True):
            yield Figure(f"Points by {stake}, for one who {name}", scored)
    yield Figure("Stakes that are the best at no level", len(STAKES) - len(best), "", 0)


def _race(pupils: Sequence[Pupil]) -> tuple[list[int], list[float]]:
    """Each one's points, and for how long before the bell they had nothing to do."""
    with closing(SqliteStore(None)) as store:
        server = Simulation(store)
        host, seats = server.socket(), [server.socket() for _ in pupils]
        words = [{"word": word, "clue": clue} for clue, word in pupils[0].words.items()]
        settings = {"mode": "race", "ask": "stakes", "rounds": WORDS}
        code = host("create", name="Host", role="instructor", settings=settings, words=words)[
            "code"
        ]
        ids = [
            send("join", code=code, name=f"Student {number}", autoload=True, page=True)["client_id"]
            for number, send in enumerate(seats)
        ]
        host("start", force=True)
        bell = server.now + host("state")["state"]["ends_ms"] / 1000
        stopped = play_together(server, [*map(Pupil.play, pupils, seats)])
        server.wait_until(bell)
        standings = host("state")["state"]["results"]["standings"]
    points = {row["client_id"]: row["points"] for row in standings}
    return [points[each] for each in ids], [max(0, bell - moment) for moment in stopped]


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    return [sum(other < each for other in values) + values.count(each) / 2 for each in values]

"""How well and how fast the computer players play: `python -m bench.bots [--dictionary FILE]`.

`--enable FILE` also checks the Ghost solvers against the known results on the ENABLE word list.
Times are CPU time, so that other work on the machine disturbs them little.
"""

from array import array
from collections import defaultdict
from itertools import combinations, product
from pathlib import Path
from random import Random
from time import process_time
from typing import get_args

import click
import psutil

from bench.bots_ghost import Arena
from bench.bots_hangman import MAX_STRIKES, count_solved, play_match
from game.bots import ghost, hangman
from game.bots.strategy import Choice, Level, Sight, Strategy
from game.paths import WORDLISTS
from game.rules.ghost_solver import explain
from game.rules.ghost_spelling import SPELLINGS
from game.words.dictionary import Dictionary, load_dictionary

LEVELS: tuple[Level, ...] = get_args(Level)
ROUNDS = 1000
SUPERGHOST_ROUNDS = 200
MATCHES = 200
MIN_LENGTH = 4
# By `ends` and minimum length.
ENABLE_FIRST_LETTERS = {
    "right": {3: "none", 4: "h n", 5: "n"},
    "both": {3: "i s u y", 4: "a i s u y", 5: "u y"},
}


class Stopwatch:
    """A strategy that keeps the time of each of its moves."""

    def __init__(self, choose: Strategy) -> None:
        self._choose = choose
        # Arrays, because the garbage collector would walk a long list in the middle of a move.
        self._times: dict[Level, array[float]] = defaultdict(lambda: array("d"))

    def __call__(
        self, level: Level, sight: Sight, dictionary: Dictionary, rng: Random
    ) -> Choice | None:
        start = process_time()
        choice = self._choose(level, sight, dictionary, rng)
        self._times[level].append((process_time() - start) * 1000)
        return choice

    def report(self, game: str) -> None:
        for level, times in self._times.items():
            ranked = sorted(times)
            print(
                f"{game} {level}: {len(times):,} moves, first {times[0]:.2f} ms,"
                f" median {ranked[len(times) // 2]:.2f}, p99 {ranked[len(times) * 99 // 100]:.2f},"
                f" worst {ranked[-1]:.2f}"
            )


def start_up(path: Path | None) -> Dictionary:
    memory, start = psutil.Process().memory_info().rss, process_time()
    dictionary = load_dictionary(path)
    ghost.prepare(dictionary)
    seconds, grown = process_time() - start, psutil.Process().memory_info().rss - memory
    print(f"{len(dictionary):,} words, {len(dictionary.common):,} of them common")
    print(f"Loading and preparing: {seconds:.2f} s, {grown / 1e6:.0f} MB")
    return dictionary


def word_list(name: str) -> Dictionary:
    return load_dictionary(WORDLISTS / f"{name}.txt")


def check_enable(path: Path) -> None:
    enable = load_dictionary(path)
    for ends, known in ENABLE_FIRST_LETTERS.items():
        for min_length, letters in known.items():
            found = explain(enable, "", min_length, ends)[-1]
            print(f"ENABLE, ends {ends}, minimum length {min_length}, {found}")
            if found != f"winning letters: {letters}":
                raise click.ClickException(f"the winning letters should be {letters}")


def ghost_times(dictionary: Dictionary, rng: Random) -> None:
    """Whole rounds under many settings. This runs first, so the first moves are cold."""
    print("\nTime for a move")
    for ends, spelling in SPELLINGS.items():
        memory, start = psutil.Process().memory_info().rss, process_time()
        spelling(dictionary, MIN_LENGTH).solve()
        seconds, grown = process_time() - start, psutil.Process().memory_info().rss - memory
        print(f"Solving with ends {ends}: {seconds:.2f} s, {grown / 1e6:.0f} MB more")
        watch = Stopwatch(ghost.choose)
        for level, min_length, sides in product(LEVELS[::-1], range(2, 9), (*range(2, 31), 200)):
            arena = Arena(dictionary, min_length, sides, rng, ends)
            for _ in range(10 if sides == 2 else 1):
                arena.play_round([arena.bot(watch, level)])
        watch.report(f"Ghost, ends {ends},")


def hangman_times(dictionary: Dictionary, rng: Random) -> None:
    print("\nTime for a move")
    watch = Stopwatch(hangman.choose)
    words = [*word_list("easy"), *word_list("medium"), *word_list("hard")]
    for level, max_strikes in product(LEVELS[::-1], range(1, 11)):
        for secret in rng.sample(words, 100):
            count_solved(watch, level, dictionary, [secret], max_strikes)
    watch.report("Hangman")


def ghost_strength(dictionary: Dictionary, rng: Random) -> None:
    _strength(Arena(dictionary, MIN_LENGTH, 2, rng), ROUNDS)
    for sides in (2, 3, 4):
        _perfection(Arena(dictionary, MIN_LENGTH, sides, rng), ROUNDS)


def superghost_strength(dictionary: Dictionary, rng: Random) -> None:
    arena = Arena(dictionary, MIN_LENGTH, 2, rng, "both")
    _strength(arena, SUPERGHOST_ROUNDS)
    _perfection(arena, SUPERGHOST_ROUNDS, from_length=4)


def _strength(arena: Arena, rounds: int) -> None:
    print(f"\nGhost, ends {arena.ends}: share of {rounds:,} two-sided rounds won")
    dictionary, vocabulary = arena.dictionary, word_list("easy")
    players = {level: arena.bot(ghost.choose, level) for level in LEVELS[::-1]} | {
        "random safe moves": arena.person(dictionary),
        f"a beginner with {len(vocabulary):,} words": arena.person(vocabulary),
        "the same beginner, counting letters": arena.counter(vocabulary),
        "a player with the common words, counting letters": arena.counter(dictionary.common),
    }
    for (name, player), (other, opponent) in combinations(players.items(), 2):
        if name in LEVELS:
            print(f"{name} against {other}: {arena.share_won(player, opponent, rounds):.1%}")


def _perfection(arena: Arena, rounds: int, from_length: int = 0) -> None:
    hard, opponent = arena.bot(ghost.choose, "hard"), arena.person(arena.dictionary)
    won, chances = arena.forced_rounds(hard, opponent, rounds, from_length)
    print(f"hard among {arena.sides}: did not lose {won} of the {chances} rounds it could force")


def hangman_strength(dictionary: Dictionary, rng: Random) -> None:
    print(f"\nHangman: words solved alone with at most {MAX_STRIKES - 1} misses")
    lists = {f"the {name} list": word_list(name) for name in LEVELS}
    watch = Stopwatch(hangman.choose)
    for name, secrets in {**lists, "the whole dictionary": dictionary}.items():
        solved = {level: count_solved(watch, level, dictionary, secrets) for level in LEVELS}
        shares = (f"{level} {count / len(secrets):.2%}" for level, count in solved.items())
        print(f"{name}, {len(secrets):,} words: {', '.join(shares)}")
    # With every word counted as common, medium is the usual method.
    usual = count_solved(hangman.choose, "medium", Dictionary(dictionary, dictionary), dictionary)
    print(f"the whole dictionary, by the usual method: {usual / len(dictionary):.2%}")
    watch.report("Each board met above, for")

    print(f"\nHangman: share of {MATCHES} five-round matches won outright")
    for (name, secrets), pair in product(lists.items(), combinations(LEVELS[::-1], 2)):
        words = list(secrets)
        scores = [
            play_match(hangman.choose, pair, dictionary, rng.sample(words, 5), rng)
            for _ in range(MATCHES)
        ]
        won = sum(ours > theirs for ours, theirs in scores)
        print(f"{name}, {pair[0]} against {pair[1]}: {won / MATCHES:.1%}")


MEASURES = {
    "ghost": (ghost_times, ghost_strength, superghost_strength),
    "hangman": (hangman_times, hangman_strength),
}
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.option("--dictionary", "path", type=_FILE)
@click.option("--enable", type=_FILE, help="The ENABLE word list, to check the solvers on.")
@click.option("--game", type=click.Choice(list(MEASURES)), help="Measure only this game.")
def main(path: Path | None, enable: Path | None, game: str | None) -> None:
    dictionary = start_up(path)
    for name in [game] if game else MEASURES:
        for measure in MEASURES[name]:
            measure(dictionary, Random(1))
    if enable:
        check_enable(enable)


if __name__ == "__main__":
    main()

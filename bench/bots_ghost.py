"""Measuring the Ghost bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from game.bots.strategy import Level, Sight, Strategy
from game.rules.ghost_solver import surviving_steps
from game.rules.ghost_spelling import SPELLINGS, Spelling, extend
from game.words.dictionary import Dictionary

Player = Callable[[str], str]  # from the fragment to the next one


@dataclass(frozen=True)
class Arena:
    """Rounds without challenges."""

    dictionary: Dictionary
    min_length: int
    sides: int
    rng: Random
    ends: str = "right"

    @property
    def spelling(self) -> Spelling:
        return SPELLINGS[self.ends](self.dictionary, self.min_length)

    def bot(self, choose: Strategy, level: Level) -> Player:
        self.spelling.solve()
        settings = {"min_length": self.min_length, "ends": self.ends}

        def play(fragment: str) -> str:
            sight = Sight({"fragment": fragment}, settings, self.sides)
            choice = choose(level, sight, self.dictionary, self.rng)
            assert choice, "the game is solved, so a bot has nothing to wait for"
            return extend(fragment, choice.move.text, choice.move.detail)

        return play

    def person(self, vocabulary: Dictionary) -> Player:
        """Plays any letter that is safe as far as they know, and never looks ahead."""
        known = replace(self.spelling, dictionary=vocabulary)
        return lambda fragment: self.rng.choice(known.safe_steps(fragment) or known.steps(fragment))

    def counter(self, vocabulary: Dictionary) -> Player:
        """Heads for a word that they know and that someone else would finish, if there is one."""
        known = replace(self.spelling, dictionary=vocabulary)

        def play(fragment: str) -> str:
            safe = known.safe_steps(fragment)
            hopeful = [
                step
                for step in safe
                for word in known.words(step)
                if (len(word) - len(step)) % self.sides
            ]
            return self.rng.choice(hopeful or safe or known.steps(fragment))

        return play

    def play_round(self, players: Sequence[Player]) -> list[str]:
        """The fragments that were faced. The players move in order, and the last to move lost."""
        spelling, faced = self.spelling, [""]
        while True:
            step = players[len(faced[-1]) % len(players)](faced[-1])
            if spelling.is_word(step) or not spelling.fits(step):
                return faced
            faced.append(step)

    def share_won(self, player: Player, opponent: Player, rounds: int) -> float:
        """The share of two-sided rounds that `player` wins, moving first in half of them."""
        first = sum(len(self.play_round([player, opponent])) % 2 == 0 for _ in range(rounds // 2))
        second = sum(len(self.play_round([opponent, player])) % 2 == 1 for _ in range(rounds // 2))
        return (first + second) / rounds

    def forced_rounds(
        self, player: Player, opponent: Player, rounds: int, from_length: int = 0
    ) -> tuple[int, int]:
        """Of the rounds in which `player` had a forced win: how many it won, and how many.

        The plain search is the judge, as a check on the quick solvers. It is asked only about
        fragments of `from_length` or more, since in Superghost shorter ones take it minutes.
        """

        @cache
        def can_force(fragment: str) -> bool:
            nearby = Dictionary(self.spelling.words(fragment))
            return bool(
                surviving_steps(replace(self.spelling, dictionary=nearby), fragment, self.sides)
            )

        won = chances = 0
        for number in range(rounds):
            seat = number % self.sides
            faced = self.play_round(
                [player if each == seat else opponent for each in range(self.sides)]
            )
            ours = (each for each in faced[seat :: self.sides] if len(each) >= from_length)
            if any(map(can_force, ours)):
                chances += 1
                won += (len(faced) - 1) % self.sides != seat
        return won, chances

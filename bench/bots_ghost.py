"""Measuring the Ghost bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from game.bots.strategy import Level, Sight, Strategy
from game.rules.ghost_solver import safe_letters
from game.words.dictionary import Dictionary
from game.words.letters import LATIN

Player = Callable[[str], str]  # from the fragment to the next letter


@dataclass(frozen=True)
class Arena:
    dictionary: Dictionary
    min_length: int
    sides: int
    rng: Random

    def bot(self, choose: Strategy, level: Level) -> Player:
        def play(fragment: str) -> str:
            sight = Sight({"fragment": fragment}, {"min_length": self.min_length}, self.sides)
            return choose(level, sight, self.dictionary, self.rng).move.text

        return play

    def person(self, vocabulary: Dictionary) -> Player:
        """Plays any letter that is safe as far as they know, and never looks ahead."""
        return lambda fragment: self.rng.choice(
            safe_letters(vocabulary, fragment, self.min_length) or LATIN
        )

    def counter(self, vocabulary: Dictionary) -> Player:
        """Heads for a word that they know and that someone else would finish, if there is one."""

        def play(fragment: str) -> str:
            safe = safe_letters(vocabulary, fragment, self.min_length)
            hopeful = [
                letter
                for letter in safe
                for word in vocabulary.starting_with(fragment + letter)
                if (len(word) - len(fragment) - 1) % self.sides
            ]
            return self.rng.choice(hopeful or safe or LATIN)

        return play

    def play_round(self, players: Sequence[Player]) -> str:
        """The losing fragment. The players move in order, so its length says who lost."""
        fragment = ""
        while True:
            letter = players[len(fragment) % len(players)](fragment)
            if letter not in safe_letters(self.dictionary, fragment, self.min_length):
                return fragment + letter
            fragment += letter

    def share_won(self, player: Player, opponent: Player, rounds: int) -> float:
        """The share of two-sided rounds that `player` wins, moving first in half of them."""
        first = sum(len(self.play_round([player, opponent])) % 2 == 0 for _ in range(rounds // 2))
        second = sum(len(self.play_round([opponent, player])) % 2 == 1 for _ in range(rounds // 2))
        return (first + second) / rounds

    def can_force(self, fragment: str, seat: int) -> bool:
        """Whether the seat can avoid losing. A plain search, as a check on the solver."""
        outcomes = (
            self.can_force(fragment + letter, seat)
            for letter in safe_letters(self.dictionary, fragment, self.min_length)
        )
        return any(outcomes) if len(fragment) % self.sides == seat else all(outcomes)

    def forced_rounds(self, player: Player, opponent: Player, rounds: int) -> tuple[int, int]:
        """Of the rounds in which `player` had a forced win: how many it won, and how many."""
        won = chances = 0
        known: dict[str, bool] = {}
        for number in range(rounds):
            seat = number % self.sides
            players = [player if each == seat else opponent for each in range(self.sides)]
            last = self.play_round(players)
            faced = [last[:length] for length in range(seat, len(last), self.sides)]
            known |= {each: self.can_force(each, seat) for each in faced if each not in known}
            if any(known[fragment] for fragment in faced):
                chances += 1
                won += (len(last) - 1) % self.sides != seat
        return won, chances

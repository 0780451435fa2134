"""What a computer player is given, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from game.rules.moves import Move
from game.words.dictionary import Dictionary

Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Sight:
    """All that a bot may know of a match: the same as any player."""

    board: Mapping[str, Any]
    settings: Mapping[str, Any]
    sides: int  # still in, counting the bot


@dataclass(frozen=True)
class Choice:
    move: Move
    why: str


Strategy = Callable[[Level, Sight, Dictionary, Random], Choice]

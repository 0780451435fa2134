"""What a computer player is given, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from game.phrases import Phrase
from game.rules.context import Level as Level
from game.rules.moves import Move
from game.words.dictionary import Dictionary


@dataclass(frozen=True)
class Sight:
    """All that a bot may know of a match: the same as any player."""

    board: Mapping[str, Any]
    settings: Mapping[str, Any]
    sides: int  # still in, counting the bot
    in_background: Callable[[Callable[[], Any]], None] = lambda job: job()


@dataclass(frozen=True)
class Choice:
    move: Move
    why: Phrase


# None means that it is still working something out, and should be asked again shortly.
Strategy = Callable[[Level, Sight, Dictionary, Random], Choice | None]

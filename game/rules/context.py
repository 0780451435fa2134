"""Everything outside its own state that a match may use."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Literal, Protocol

from msgspec import Struct

from game.rules.setting import Settings
from game.rules.sides import Side
from game.words.dictionary import Dictionary
from game.words.entries import Entry

Level = Literal["easy", "medium", "hard"]


class Person(Protocol):
    """Whoever is behind a member of a side: a human or a bot."""

    @property
    def name(self) -> str: ...

    @property
    def bot(self) -> Level | None: ...

    @property
    def away_since(self) -> float | None: ...


class WordSource(Protocol):
    """Nothing is fetched until one of these is called."""

    def entries(self) -> Sequence[Entry]:
        """The whole list."""

    def deal(self, count: int) -> list[Entry]:
        """At most this many, in the order in which to play them."""


class Context(Struct):
    settings: Settings
    sides: list[Side]
    people: Mapping[str, Person]
    class_room: bool
    dictionary: Dictionary
    words: WordSource
    rng: Random
    now: float
    in_background: Callable[[Callable[[], object]], None]  # runs slow work in a thread

    @property
    def sides_in(self) -> list[Side]:
        return [side for side in self.sides if side.is_in]

"""What the world outside supplies for one change to a room."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from game.room.model import Room
from game.rules.setting import WORDLIST
from game.rules.table import Side, Table
from game.words.catalog import CUSTOM, WordList
from game.words.dictionary import Dictionary
from game.words.entries import Entry


@dataclass(frozen=True)
class Library:
    """The words that every room shares."""

    lists: Mapping[str, WordList]
    dictionary: Dictionary


@dataclass(frozen=True)
class Step:
    now: float
    rng: Random
    library: Library
    custom_words: Callable[[], Sequence[Entry]]  # fetched only when a match begins

    def table(self, room: Room, sides: list[Side]) -> Table:
        return Table(
            room.settings,
            sides,
            room.class_room,
            self.library.dictionary,
            lambda: room.replay or self._word_list(room.settings[WORDLIST.name]),
            self.rng,
        )

    def _word_list(self, list_id: str) -> Sequence[Entry]:
        if list_id == CUSTOM:
            return self.custom_words()
        lists = self.library.lists
        # Another process of the cluster may have been started with other lists.
        return (lists.get(list_id) or lists[str(WORDLIST.default)]).entries

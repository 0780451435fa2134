"""Which words a match plays."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from game.room.model import Room
from game.words.entries import LONGEST_LIST, Entry

Load = Callable[[], Sequence[Entry]]


class FromList(Struct):
    """The room's list, dealt so that no word is repeated while another is unplayed."""

    room: Room
    load: Load
    rng: Random

    def entries(self) -> Sequence[Entry]:
        return [*self.load(), *self.room.replay] if self.room.replay else self.load()

    def deal(self, count: int) -> list[Entry]:
        room, rng = self.room, self.rng
        if room.replay:
            return rng.sample(room.replay, len(room.replay))
        by_times: dict[int, list[Entry]] = {}
        for entry in self.entries():
            by_times.setdefault(room.times_dealt.get(entry.item, 0), []).append(entry)
        dealt: list[Entry] = []
        for _, entries in sorted(by_times.items()):
            dealt += rng.sample(entries, min(count - len(dealt), len(entries)))[::-1]
        return dealt


class FromDeck(Struct):
    """The words that the room has drawn from its list for all the boards of a match."""

    entries: Load
    deck: Callable[[], list[Entry]]

    def deal(self, count: int) -> list[Entry]:
        deck = self.deck()
        return deck if count >= len(deck) else deck[:count]


def note_played(room: Room, items: set[str]) -> None:
    if len(room.times_dealt) > LONGEST_LIST:  # then some are of lists that are long gone
        room.times_dealt = {}
    for item in sorted(items):
        room.times_dealt[item] = room.times_dealt.get(item, 0) + 1


def without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """A report has one column for a word, however often a list has it."""
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.item, entry)
    return list(first.values())


def corrected(deck: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """A deck with each word as an edited list now has it. Every word keeps its place."""
    by_item = {entry.item: entry for entry in entries}
    return [by_item.get(entry.item, entry) for entry in deck]

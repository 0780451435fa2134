"""Which words a match plays."""

from collections.abc import Sequence

from msgspec import Struct

from game.room.change import Change
from game.room.model import ListLabel, Room
from game.rules.setting import WORDLIST
from game.words.catalog import CUSTOM, WordList
from game.words.entries import LONGEST_LIST, Entry


class FromList(Struct):
    """The room's list, dealt so that no word is repeated while another is unplayed."""

    change: Change

    def entries(self) -> Sequence[Entry]:
        room = self.change.room
        is_own = room.settings[WORDLIST.name] == CUSTOM
        listed = self.change.words("words") if is_own else _shared_list(self.change).entries
        return [*listed, *room.replay] if room.replay else listed

    def deal(self, count: int) -> list[Entry]:
        room, rng = self.change.room, self.change.rng
        if room.replay:
            return rng.sample(room.replay, len(room.replay))
        by_times: dict[int, list[Entry]] = {}
        for entry in self.entries():
            by_times.setdefault(room.times_dealt.get(entry.word, 0), []).append(entry)
        dealt: list[Entry] = []
        for _, entries in sorted(by_times.items()):
            dealt += rng.sample(entries, min(count - len(dealt), len(entries)))[::-1]
        return dealt


class FromDeck(Struct):
    """The words that the room has drawn for all the boards of a match."""

    change: Change

    def entries(self) -> Sequence[Entry]:
        return self.change.words("deck")

    def deal(self, count: int) -> list[Entry]:
        return list(self.entries()[:count])


class Undealt(FromList):
    """The room's list, for a game that takes its keys from there and its words from the deck."""

    def deal(self, count: int) -> list[Entry]:
        return []


def note_played(room: Room, words: set[str]) -> None:
    if len(room.times_dealt) > LONGEST_LIST:  # then some are of lists that are long gone
        room.times_dealt = {}
    for word in sorted(words):
        room.times_dealt[word] = room.times_dealt.get(word, 0) + 1


def label_of_list(change: Change) -> ListLabel:
    room = change.room
    if room.settings[WORDLIST.name] == CUSTOM and room.own_list:
        return room.own_list
    shared = change.facilities.words.lists.get(room.settings[WORDLIST.name])
    return ListLabel(len(shared.entries), shared.title, shared.id) if shared else ListLabel(0)


def without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """A report has one column for a word, however often a list has it."""
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.word, entry)
    return list(first.values())


def _shared_list(change: Change) -> WordList:
    lists = change.facilities.words.lists
    # Another process of the cluster may have been started with other lists.
    return lists.get(change.room.settings[WORDLIST.name]) or lists[str(WORDLIST.default)]

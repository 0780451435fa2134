"""Giving a room a list: one that is sent, one from its desk, or some units of a bundled one.

A list brings its own language and strictness, and never leaves them for the next list.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.phrases import phrase
from game.refusals import RefusalError, excerpt, invalid
from game.room import choices, settings
from game.room.change import Change
from game.room.desk_link import LIST_SETTINGS, KeptList
from game.room.mode import running
from game.room.model import ListLabel, Room
from game.room.people import Seat
from game.rules.setting import WORDLIST, Settings
from game.words.catalog import CUSTOM
from game.words.corrections import with_items
from game.words.entries import Entry, identified
from game.words.units import in_units, units_of


def kept_list(change: Change, list_id: str) -> KeptList:
    if not change.room.desk:
        raise invalid("list_id", phrase("This room belongs to no desk."))
    return change.facilities.desks.kept_list(change.room.desk, list_id)


def use(
    change: Change, host: Seat, words: Sequence[Entry], label: ListLabel, units: Sequence[str]
) -> None:
    """The label has whichever settings come with the words."""
    room, defaults = change.room, _defaults(change)
    units = _in_order(units, words)
    is_as_sent = not label.id and not units_of(words)  # then a word that is there twice comes twice
    entries = with_items(words) if is_as_sent else identified(in_units(words, units))
    # What the host has set since the last list came is meant for this one.
    last = room.own_list.settings if room.own_list else {}
    own = {
        name: defaults[name] if last.get(name) == room.settings[name] else room.settings[name]
        for name in LIST_SETTINGS
    }
    label = replace(label, size=len(entries), settings=own | label.settings)
    choices.use_own_list(change, host, entries, label)
    room.units = room.units | {CUSTOM: units}


def with_its_settings(change: Change, changes: Settings) -> Settings:
    """A change of `wordlist` brings that list's settings, but for those that are sent with it."""
    room, list_id = change.room, changes.get(WORDLIST.name)
    if list_id in (None, room.settings[WORDLIST.name]):
        return changes
    own = room.own_list.settings if list_id == CUSTOM and room.own_list else {}
    return _defaults(change) | own | changes


def with_units(change: Change) -> Sequence[Entry]:
    """The list that the room's units are chosen from. Sent words have none left to choose."""
    room, list_id = change.room, change.room.settings[WORDLIST.name]
    if label := kept_label(room):
        return kept_list(change, label.id or "").words
    shared = change.facilities.words.lists.get(list_id)
    return shared.entries if shared else ()


def kept_label(room: Room) -> ListLabel | None:
    """That of the room's list, if it is a kept one as the desk has it."""
    label = room.own_list if room.settings[WORDLIST.name] == CUSTOM else None
    return label if label and label.id and not label.is_excerpt else None


def choose_units(change: Change, host: Seat, units: Sequence[str]) -> None:
    room, words = change.room, with_units(change)
    if label := kept_label(room):
        now = {name: room.settings[name] for name in LIST_SETTINGS}
        use(change, host, words, replace(label, settings=now), units)
    else:
        choices.use_units(change, host, _in_order(units, words))


def follow(change: Change, list_id: str, kept: KeptList) -> None:
    """A kept list has been edited. A match gets its corrections, and the next one all the rest."""
    room, label = change.room, change.room.own_list
    if not label or label.id != list_id:
        return
    if room.waiting and not label.is_excerpt:
        _take_anew(change, label, kept)
    else:
        before = set(change.words("deck"))
        choices.correct_list(change, kept.words)
        if mode := running(room):
            mode.take_corrections(change, {each.item for each in {*change.words("deck")} - before})
        label.is_behind = not label.is_excerpt
    by_item = {entry.item: entry for entry in kept.words}
    room.replay = [by_item.get(entry.item, entry) for entry in room.replay]
    change.refresh()
    change.urgent = True


def catch_up(change: Change) -> None:
    """Between matches, take what was added to the room's list or deleted during the last one."""
    label = change.room.own_list
    if label and label.id and label.is_behind and change.room.waiting:
        with suppress(RefusalError):  # it has been deleted since
            _take_anew(change, label, kept_list(change, label.id))


def _take_anew(change: Change, label: ListLabel, kept: KeptList) -> None:
    room, chosen = change.room, change.room.units.get(CUSTOM, [])
    # A unit that has been given another title is still the one that these words are in.
    had = {entry.item for entry in change.words("words")}
    moved_to = units_of(each for each in kept.words if each.item in had)
    titles = units_of(kept.words)
    is_renamed = any(title not in titles for title in chosen)
    units = [title for title in titles if title in chosen or (is_renamed and title in moved_to)]
    change.new_words["words"] = entries = identified(in_units(kept.words, units))
    room.units = room.units | {CUSTOM: units}
    room.own_list = ListLabel(len(entries), kept.title, label.id, kept.settings)
    if room.settings[WORDLIST.name] == CUSTOM:
        edited = kept.settings.items() - label.settings.items()
        room.settings = room.settings | dict(sorted(edited))


def _in_order(titles: Sequence[str], words: Sequence[Entry]) -> list[str]:
    units = units_of(words)
    for title in titles:
        if title not in units:
            raise invalid("units", phrase("This list has no unit “{title}”.", title=excerpt(title)))
    wanted = set(titles)
    return [title for title in units if title in wanted]


def _defaults(change: Change) -> Settings:
    every = settings.defaults(change.facilities.words, class_room=change.room.class_room)
    return {name: every[name] for name in LIST_SETTINGS}

"""Choosing the settings and the words of the next match."""

from game.payloads import notice
from game.phrases import counted, phrase, player
from game.refusals import RefusalError
from game.room import access, dealing, lobby, remembered, settings, teams
from game.room.change import Change, WordFile
from game.room.model import ListLabel, Room
from game.room.people import Seat
from game.rules.setting import WORDLIST, Settings
from game.words.catalog import CUSTOM
from game.words.entries import Entry


def check_settings(change: Change, changes: Settings, *, has_own_list: bool) -> None:
    room, words = change.room, change.facilities.words
    settings.check(
        changes, room.settings, words, class_room=room.class_room, has_own_list=has_own_list
    )


def change_settings(change: Change, seat: Seat, changes: Settings) -> None:
    room = change.room
    named, changes = changes, remembered.for_mode(change, changes)
    check_settings(change, changes, has_own_list=room.own_list is not None)
    access.require_host_in_a_class(room, seat)
    changed = {name: value for name, value in changes.items() if room.settings[name] != value}
    only_chat = "chat" in changes and changed.keys() <= {"chat"}
    if not (only_chat and seat.id == room.host):
        _require_unlocked(room, seat)
    if not changed:
        return
    if not only_chat:
        _unlock_for_instructor(change)
    room.settings = room.settings | changed
    room.settings_chosen = sorted({*room.settings_chosen, *named})
    if changed.keys() & {"game", WORDLIST.name}:
        room.replay = []
    if "teams" in changed:
        teams.disband(room)
    described = settings.describe(changed, change.facilities.words)
    said = phrase("{player} set {changes}", player=player(seat.id), changes=described)
    change.tell(notice("settings", said, seat.id))


def use_own_list(change: Change, seat: Seat, words: list[Entry], label: ListLabel) -> None:
    room = change.room
    chosen: Settings = {WORDLIST.name: CUSTOM} | label.settings
    check_settings(change, chosen, has_own_list=True)
    _require_unlocked(room, seat)
    _unlock_for_instructor(change)
    change.new_words["words"] = words
    room.own_list, room.settings, room.replay = label, room.settings | chosen, []
    said = counted(
        "{player} chose their own list of {count} word",
        "{player} chose their own list of {count} words",
        len(words),
        player=player(seat.id),
    )
    change.tell(notice("settings", said, seat.id))


def use_units(change: Change, seat: Seat, units: list[str]) -> None:
    """Of the room's bundled list."""
    room = change.room
    _require_unlocked(room, seat)
    _unlock_for_instructor(change)
    room.units, room.replay = room.units | {room.settings[WORDLIST.name]: units}, []
    said = counted(
        "{player} chose {count} word of the list",
        "{player} chose {count} words of the list",
        len(change.listed()),
        player=player(seat.id),
    )
    change.tell(notice("settings", said, seat.id))


def correct_list(change: Change, entries: list[Entry]) -> None:
    """The room's list has been edited while a match is on. No word comes or goes."""
    names: tuple[WordFile, ...] = ("words", "deck")
    for name in names:
        change.new_words[name] = dealing.corrected(change.words(name), entries)


def replay_missed(change: Change, seat: Seat, *, on: bool) -> None:
    """Make the next match play only the words that too few knew in the last one."""
    room = change.room
    _require_unlocked(room, seat)
    missed = lobby.words_to_replay(room) if on else []
    if on and not missed:
        raise RefusalError("wrong_phase", phrase("There are no missed words to replay."))
    _unlock_for_instructor(change)
    room.replay = missed
    plan = counted(
        "The next match will replay {count} missed word",
        "The next match will replay {count} missed words",
        len(missed),
    )
    change.tell(
        notice(
            "settings", plan if on else phrase("The next match will use the whole list"), seat.id
        )
    )


def _require_unlocked(room: Room, seat: Seat) -> None:
    if not room.waiting:
        raise RefusalError("settings_locked", phrase("Settings cannot change during a match."))
    if room.locked and not seat.instructor:
        why = phrase(
            "Settings lock when someone is ready. The host can reset the room to unlock them."
        )
        raise RefusalError("settings_locked", why)


def _unlock_for_instructor(change: Change) -> None:
    """Students cannot lock their teacher out, but they agreed to other settings: ask again."""
    if change.room.locked:
        lobby.unlock(change.room)
        said = phrase("The settings changed, so everyone has to be ready again")
        change.tell(notice("reset", said, change.room.host))

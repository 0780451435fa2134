"""In a class, each mode comes back with its own settings: homework inherits nothing from a race."""

from contextlib import suppress

from game.refusals import RefusalError
from game.room import settings
from game.room.change import Change
from game.room.desk_link import LIST_SETTINGS
from game.room.modes import MODES
from game.rules.setting import Settings

_OF_THE_ROOM = ("mode", "game", "wordlist", "scene", "chat", "time_zone")  # whatever its mode


def for_new_room(change: Change, chosen: Settings, by_mode: dict[str, Settings]) -> Settings:
    """What was asked for, filled out from a desk's memory, in which the latest match is last."""
    change.room.settings_by_mode = by_mode
    lessons = (key for key in reversed(by_mode) if key in MODES and MODES[key].traits.carries_over)
    latest = by_mode.get(next(lessons, ""), {})
    chosen = _filled_out(change, chosen, {n: latest[n] for n in _OF_THE_ROOM if n in latest})
    return for_mode(change, chosen)


def for_mode(change: Change, changes: Settings) -> Settings:
    """With whatever else a change of mode brings. What the host has just chosen stays."""
    room, key = change.room, changes.get("mode")
    if (
        not isinstance(key, str)
        or key not in MODES
        or (key == room.settings["mode"] and room.seats)
    ):
        return changes
    traits, defaults = (
        MODES[key].traits,
        settings.defaults(change.facilities.words, class_room=True),
    )
    misfits = {
        each.name: each.options[0][0]
        for each in traits.settings
        if each.options and room.settings[each.name] not in dict(each.options)
    }
    if not room.class_room:
        return misfits | changes
    # What the last mode set for itself goes with it.
    left = {name: defaults[name] for name in room.mode.traits.fresh_settings or {}}
    earlier = (left if traits.fresh_settings is None else defaults) | room.settings_by_mode.get(
        key, {}
    )
    staying = {*LIST_SETTINGS, *_OF_THE_ROOM, *room.settings_chosen}
    offered = {name: value for name, value in earlier.items() if name not in staying}
    offered = misfits | offered | dict(traits.fresh_settings or {})
    offered = {name: value for name, value in offered.items() if room.settings.get(name) != value}
    return _filled_out(change, {n: offered[n] for n in misfits} | changes, offered)


def _filled_out(change: Change, chosen: Settings, offered: Settings) -> Settings:
    """Each offered setting is taken if it suits this room and what was asked for."""
    room, words = change.room, change.facilities.words
    for name, value in offered.items():
        with suppress(RefusalError):
            more = {name: value} | chosen
            has_own_list = name != "wordlist"  # a remembered list of one's own is long gone
            settings.check(more, room.settings, words, class_room=True, has_own_list=has_own_list)
            chosen = more
    return chosen

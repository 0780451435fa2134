"""The settings of a room: those that every game has, and each game's own."""

from collections.abc import Mapping
from dataclasses import replace

from game.games import GAMES
from game.refusals import invalid
from game.room.step import Library
from game.rules.setting import WORDLIST, Setting, Settings
from game.words.catalog import CUSTOM

_SCENES = ("snowman", "rocket", "flower", "gallows")
_COMMON = (
    Setting("scene", "Scene", "select", "snowman", tuple((s, s.title()) for s in _SCENES)),
    Setting("teams", "Teams", "number", 0, low=0, high=8),
    Setting("turn_seconds", "Seconds a turn", "number", 20, low=1, high=300, none_label="No timer"),
    Setting(
        "break_seconds",
        "Seconds between rounds",
        "number",
        5,
        high=60,
        none_label="Wait for Next round",
        advanced=True,
    ),
    Setting("load_seconds", "Seconds to load", "number", 15, low=1, high=60, advanced=True),
    Setting("bot_delay_ms", "Bot's thinking time (ms)", "number", 800, high=3000, advanced=True),
    Setting("chat", "Chat", "switch", True, advanced=True),
)
_CLASS_DEFAULTS = {"teams": 1, "chat": False}


def definitions(library: Library) -> list[Setting]:
    """Every setting, in the order of the lobby's form."""
    games = tuple((key, offer.rules.title) for key, offer in GAMES.items())
    lists = (*((id_, words.title) for id_, words in library.lists.items()), (CUSTOM, "Your own"))
    own = [
        replace(setting, game=key, options=lists if setting is WORDLIST else setting.options)
        for key, offer in GAMES.items()
        for setting in offer.rules.settings
    ]
    return [Setting("game", "Game", "select", games[0][0], games), *own, *_COMMON]


def defaults(library: Library, *, class_room: bool) -> Settings:
    settings = {setting.name: setting.default for setting in definitions(library)}
    return settings | _CLASS_DEFAULTS if class_room else settings


def check(changes: Mapping[str, object], library: Library, *, has_custom_words: bool) -> None:
    known = {setting.name: setting for setting in definitions(library)}
    for name, value in changes.items():
        if name not in known:
            raise invalid(name, "there is no such setting")
        known[name].check(value)
    if changes.get(WORDLIST.name) == CUSTOM and not has_custom_words:
        raise invalid(WORDLIST.name, "this room has no list of its own yet")


def describe(changes: Settings, library: Library) -> str:
    """The changes as the lobby's form shows them, for the log."""
    parts = []
    for setting in definitions(library):
        if setting.name in changes:
            value = changes[setting.name]
            if setting.widget == "switch":
                value = "on" if value else "off"
            shown = setting.none_label if value is None else dict(setting.options).get(value, value)
            parts.append(f"{setting.label}: {shown}")
    return "; ".join(parts)

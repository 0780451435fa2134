"""The settings of a room: those that every match has, each game's own, and each mode's."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from game.games import GAMES, rules_for
from game.learning import days
from game.phrases import Phrase, phrase, translatable
from game.refusals import invalid
from game.room.change import SharedWords
from game.room.modes import MODES
from game.rules.setting import WORDLIST, Setting, Settings
from game.words.catalog import CUSTOM

_SCENES = (
    ("snowman", translatable("Snowman")),
    ("rocket", translatable("Rocket")),
    ("flower", translatable("Flower")),
    ("gallows", translatable("Gallows")),
)
_COMMON = (
    Setting("scene", translatable("Scene"), "select", "snowman", _SCENES),
    Setting("teams", translatable("Teams"), "number", 0, low=0, high=8),
    Setting(
        "turn_seconds",
        translatable("Seconds a turn"),
        "number",
        20,
        low=1,
        high=300,
        none_label=translatable("No timer"),
    ),
    Setting(
        "break_seconds",
        translatable("Seconds between rounds"),
        "number",
        5,
        high=60,
        none_label=translatable("Wait for Next round"),
        advanced=True,
    ),
    Setting(
        "load_seconds", translatable("Seconds to load"), "number", 15, low=1, high=60, advanced=True
    ),
    Setting(
        "bot_delay_ms",
        translatable("Bot's thinking time (ms)"),
        "number",
        800,
        high=3000,
        advanced=True,
    ),
    Setting(
        "close_door", translatable("Close the door at the start"), "switch", False, advanced=True
    ),
    Setting("chat", translatable("Chat"), "switch", True, advanced=True),
    Setting(
        "time_zone", translatable("Time zone"), "text", days.HERE, allows=days.is_zone, hidden=True
    ),
)
_CLASS_DEFAULTS = {"teams": 1, "chat": False}


def definitions(words: SharedWords) -> list[Setting]:
    """Every setting, in the order of the lobby's form."""
    games = tuple((key, offer.rules.title) for key, offer in GAMES.items())
    modes = tuple((key, mode.traits.title) for key, mode in MODES.items())
    lists = tuple((key, each.title) for key, each in words.lists.items())
    lists += ((CUSTOM, translatable("Your own")),)
    of_games = [
        replace(
            each,
            game=key,
            options=(lists if each.name == WORDLIST.name else ()) + each.options,
            modes=_modes_using(each),
        )
        for key, offer in GAMES.items()
        for each in offer.rules.settings
    ]
    return [
        Setting("mode", translatable("Mode"), "select", modes[0][0], modes),
        Setting("game", translatable("Game"), "select", games[0][0], games),
        *of_games,
        *_of_modes(),
        *(replace(each, modes=_modes_using(each)) for each in _COMMON),
    ]


def defaults(words: SharedWords, *, class_room: bool) -> Settings:
    settings = {setting.name: setting.default for setting in definitions(words)}
    return settings | _CLASS_DEFAULTS if class_room else settings


def check(
    changes: Mapping[str, object],
    current: Settings,
    words: SharedWords,
    *,
    class_room: bool,
    has_own_list: bool,
) -> None:
    known = {setting.name: setting for setting in definitions(words)}
    for name, value in changes.items():
        if name not in known:
            raise invalid(name, phrase("There is no such setting."))
        known[name].check(value)
    if changes.get(WORDLIST.name) == CUSTOM and not has_own_list:
        raise invalid(WORDLIST.name, phrase("This room has no list of its own yet."))
    merged = {**current, **changes}
    mode, rules = MODES[merged["mode"]], rules_for(merged)
    if mode.traits.class_only and not class_room:
        raise invalid("mode", phrase("{mode} needs a class room.", mode=Phrase(mode.traits.title)))
    if merged["game"] not in mode.traits.games:
        why = phrase(
            "{game} cannot be played as {mode}.",
            game=Phrase(rules.title),
            mode=Phrase(mode.traits.title),
        )
        raise invalid("mode" if "mode" in changes else "game", why)
    for setting in mode.traits.settings:
        setting.check(merged[setting.name])
    rules.check_settings(merged, class_room=class_room)


def describe(changes: Settings, words: SharedWords) -> Phrase:
    """The changes as the lobby's form shows them, for the log."""
    parts = [
        phrase(
            "{setting}: {value}", setting=Phrase(each.label), value=_shown(each, changes[each.name])
        )
        for each in definitions(words)
        if each.name in changes
    ]
    return reduce(lambda before, part: phrase("{before}; {part}", before=before, part=part), parts)


def _shown(setting: Setting, value: object) -> object:
    if setting.widget == "switch":
        return phrase("on") if value else phrase("off")
    label = setting.none_label if value is None else dict(setting.options).get(str(value))
    # A list's title is its file's name, which may hold anything.
    return value if label is None else label if "{" in label or "}" in label else Phrase(label)


def _of_modes() -> list[Setting]:
    """One that several modes have is listed once, with each value that any of them allows."""
    found: dict[str, Setting] = {}
    for key, mode in MODES.items():
        for own in mode.traits.settings:
            known = found.get(own.name, own)
            options = tuple(dict.fromkeys((*known.options, *own.options)))
            offered = {**known.offered, key: tuple(value for value, _ in own.options)}
            found[own.name] = replace(
                known, options=options, modes=(*known.modes, key), offered=offered
            )
    return list(found.values())


def _modes_using(setting: Setting) -> tuple[str, ...]:
    using = tuple(key for key, mode in MODES.items() if setting.name not in mode.traits.ignores)
    return () if len(using) == len(MODES) else using

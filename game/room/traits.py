"""What a room knows of a way of playing without playing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from game.games import GAMES
from game.rules.setting import Setting, Settings


@dataclass(frozen=True)
class Traits:
    title: str
    blurb: str
    settings: tuple[Setting, ...] = ()  # its own, with the values that it allows
    ignores: tuple[str, ...] = ()  # common settings, or a game's, that do not apply
    # If it has any, it starts from these and the defaults, never from another mode's settings.
    fresh_settings: Mapping[str, object] | None = None
    fewest_teams: int = 1  # with fewer, there are none
    class_only: bool = False
    carries_over: bool = True  # a desk's next room starts in it
    has_drills: bool = False  # each player has a board of their own
    is_homework: bool = False  # it opens at once and needs no host, so a name proves little
    guards_boards: bool = False  # a name alone does not return to its board
    passes_boards_on: bool = False  # to a new seat, without the attempts that were made on them

    @property
    def games(self) -> list[str]:
        return [key for key, offer in GAMES.items() if offer.has_drills or not self.has_drills]

    def team_count(self, settings: Settings) -> int:
        count = 0 if "teams" in self.ignores else int(settings["teams"])
        return count if count >= self.fewest_teams else 0


class StoredMode:
    """A mode as a part of its room's record. What it does is in mode.py.

    A subclass is a dataclass of plain values with defaults, and has a field `key` whose default
    names it.
    """

    by_key: ClassVar[dict[str, type["StoredMode"]]] = {}

    key: str
    traits: ClassVar[Traits]

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            StoredMode.by_key[cls.key] = cls

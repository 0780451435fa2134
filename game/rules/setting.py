"""A setting is declared once; validation and the lobby's form both come from the declaration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from game.phrases import Phrase, phrase, translatable
from game.refusals import invalid
from game.words.entries import LONGEST_LIST

Settings = dict[str, Any]


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    widget: Literal["select", "number", "switch", "text"]
    default: object
    options: tuple[tuple[str, str], ...] = ()  # value and label
    low: int = 0
    high: int = 0
    none_label: str | None = None  # what null means, where it is allowed
    advanced: bool = False
    allows: Callable[[str], bool] = bool  # which texts
    game: str | None = None
    modes: tuple[str, ...] = ()  # those in which it applies; empty for all
    offered: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # values, by mode
    hidden: bool = False  # pages set it without asking

    def check(self, value: object) -> None:
        if problem := self._problem_with(value):
            raise invalid(self.name, problem)

    def _problem_with(self, value: object) -> Phrase | None:
        if self.widget == "switch":
            return None if isinstance(value, bool) else phrase("It must be true or false.")
        if self.widget == "text":
            allowed = isinstance(value, str) and self.allows(value)
            return None if allowed else phrase("That is not a value that it can have.")
        if self.widget == "select":
            values = [option for option, _ in self.options]
            return None if value in values else phrase("It must be one of {all}.", all=values)
        if self._allows_number(value):
            return None
        span = {"low": self.low, "high": self.high}
        if self.none_label:
            return phrase("It must be a whole number from {low} to {high}, or null.", **span)
        return phrase("It must be a whole number from {low} to {high}.", **span)

    def _allows_number(self, value: object) -> bool:
        if value is None:
            return self.none_label is not None
        return type(value) is int and self.low <= value <= self.high


def rounds_in(settings: Settings) -> int:
    """The most words to deal: with no number, all of any list."""
    return settings["rounds"] or LONGEST_LIST


# For any game that draws on a list. Its options are the server's lists, and the room's own.
WORDLIST = Setting("wordlist", translatable("Word list"), "select", "easy")

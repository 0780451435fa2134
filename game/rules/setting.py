"""A setting is declared once; validation and the lobby's form both come from the declaration."""

from dataclasses import dataclass
from typing import Any, Literal

from game.refusals import invalid

Settings = dict[str, Any]


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    widget: Literal["select", "number", "switch"]
    default: object
    options: tuple[tuple[str, str], ...] = ()  # value and label
    low: int = 0
    high: int = 0
    none_label: str | None = None  # what null means, where it is allowed
    advanced: bool = False
    game: str | None = None

    def check(self, value: object) -> None:
        if self.widget == "switch":
            if not isinstance(value, bool):
                raise invalid(self.name, "must be true or false")
        elif self.widget == "select":
            values = [option for option, _ in self.options]
            if value not in values:
                raise invalid(self.name, f"must be one of {', '.join(values)}")
        elif not self._allows_number(value):
            or_null = ", or null" if self.none_label else ""
            raise invalid(
                self.name, f"must be a whole number from {self.low} to {self.high}{or_null}"
            )

    def _allows_number(self, value: object) -> bool:
        if value is None:
            return self.none_label is not None
        return type(value) is int and self.low <= value <= self.high


# For any game that draws on a list. Its options are the server's lists, and the room's own.
WORDLIST = Setting("wordlist", "Word list", "select", "easy")

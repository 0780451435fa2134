"""A whole list, with what has been worked out about it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from game.words.entries import Entry
from game.words.writing import usual_forms


class Lexicon(list[Entry]):
    """It must not be changed: each index is made once, when it is first needed."""

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Lexicon":
        return entries if isinstance(entries, Lexicon) else cls(entries)

    @cached_property
    def has_clues(self) -> bool:
        return any(entry.clue or entry.picture for entry in self)

    @cached_property
    def searchable(self) -> list[tuple[Entry, str]]:
        texts = (usual_forms(" ".join((each.word, *each.also))) for each in self)
        return list(zip(self, map(str.casefold, texts), strict=True))

    @cached_property
    def worked_out(self) -> dict[Hashable, Any]:
        """For what depends on settings too, by those settings."""
        return {}

    def with_clue(self, clue: str) -> list[Entry]:
        return self._by_clue.get(same_clue(clue), [])

    @cached_property
    def _by_clue(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in self:
            found.setdefault(same_clue(entry.clue or ""), []).append(entry)
        return found


def same_clue(clue: str) -> str:
    return clue.casefold().strip(" .")

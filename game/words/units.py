"""The units of a list: the parts of it that are taught one at a time."""

from collections import Counter
from collections.abc import Collection, Iterable

from game.words.entries import Entry

NO_UNIT = ""  # the title under which the words outside any unit are chosen


def units_of(entries: Iterable[Entry]) -> dict[str, int]:
    """How many words each has, in the list's order. A list that names no unit has none."""
    sizes = Counter(entry.unit or NO_UNIT for entry in entries)
    return {} if sizes.keys() == {NO_UNIT} else dict(sizes)


def unit_rows(entries: Iterable[Entry]) -> list[dict[str, object]]:
    return [{"title": title, "count": count} for title, count in units_of(entries).items()]


def in_units(entries: Iterable[Entry], titles: Collection[str]) -> list[Entry]:
    """With no titles, the whole list. A word that two of the units teach comes once."""
    wanted, first = set(titles), dict[tuple[str, str | None], Entry]()
    for entry in entries:
        if not wanted or (entry.unit or NO_UNIT) in wanted:
            first.setdefault((entry.word, entry.clue), entry)
    return list(first.values())

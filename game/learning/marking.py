"""What the instructor has said of one test's answers. Any two copies of it can be joined."""

from typing import Literal

from msgspec import Struct

from game.words.writing import usual_forms

HalfMarks = Literal[0, 1, 2]


class Ruling(Struct, frozen=True, array_like=True):
    """What one wrong answer to one word earns, whoever wrote it."""

    item: str
    answer: str  # as `same_answer` gives it
    at: float
    halves: HalfMarks


class Marking(Struct, omit_defaults=True):
    test: str  # the id of the match in which it was first sat
    set_at: float  # when that began
    settings: dict[str, str | bool | int | None] = {}  # those that a late sitting must share
    rulings: list[Ruling] = []  # in order, and only the latest on each answer
    released_at: float = 0  # the marks of all who had handed in by then

    def has_released(self, handed_in_at: float | None) -> bool:
        return handed_in_at is not None and handed_in_at <= self.released_at

    def credits(self) -> dict[tuple[str, str], float]:
        """By item and answer."""
        return {(each.item, each.answer): each.halves / 2 for each in self.rulings}

    def take_in(self, rulings: list[Ruling], released_at: float = 0) -> None:
        """Of two rulings on one answer, the later holds. Nothing takes a release back."""
        in_order = sorted([*self.rulings, *rulings], key=_order)
        self.rulings = [*{(each.item, each.answer): each for each in in_order}.values()]
        self.released_at = max(self.released_at, released_at)


def same_answer(text: str) -> str:
    """Capitals and the shape of an apostrophe do not make another answer."""
    return " ".join(usual_forms(text).lower().split())


def _order(ruling: Ruling) -> tuple[str, str, float, int]:
    return ruling.item, ruling.answer, ruling.at, ruling.halves

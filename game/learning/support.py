"""What an instructor has arranged for one student. No classmate is ever told of it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from game.words.entries import LONGEST_LIST, Entry

MOST_EXTRA_PERCENT = 100


class Support(Struct, frozen=True, omit_defaults=True):
    """It is stored: see storage/format.py."""

    most_words: Annotated[int, Meta(ge=1, le=LONGEST_LIST)] | None = None
    extra_percent: Annotated[int, Meta(ge=0, le=MOST_EXTRA_PERCENT)] = 0  # of a test's time
    more_help: bool = False

    def places_in(self, deck: Sequence[Entry], whole_list: Sequence[Entry]) -> list[int]:
        """Fewer words are the list's first, so that the student meets the same ones each time."""
        places = range(len(deck))
        if self.most_words is None:
            return list(places)
        position = {entry.item: at for at, entry in enumerate(whole_list)}
        earliest = sorted(places, key=lambda place: position.get(deck[place].item, len(position)))
        return sorted(earliest[: self.most_words])

"""Keeping one word's sentence from spelling out the other words of a test."""

from collections.abc import Sequence

from game.words.clues import MASK, mask
from game.words.entries import Entry
from game.words.judge import Judge
from game.words.lexicon import Lexicon

ANOTHER_WORD = "…"  # unlike the gap, which is the one that they are to fill


def without_words_of(deck: Sequence[Entry], gapped: str, judge: Judge) -> str:
    """Worked out once for a whole class."""
    known, key = Lexicon.of(deck).worked_out, ("sentence", gapped)
    if key not in known:
        spellings = [spelling for entry in deck for spelling in judge.giveaways(entry)]
        pieces = (mask(piece, spellings)[0] for piece in gapped.split(MASK))
        known[key] = MASK.join(piece.replace(MASK, ANOTHER_WORD) for piece in pieces)
    return str(known[key])

"""What a student can truly be said to have learned in one sitting."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from game.learning.attempts import Attempt

WORDS_IN_BETWEEN = 3  # with fewer, the answer is still before their eyes


def count_learned(attempts: Sequence[Attempt], known_before: Collection[str]) -> int:
    """The words that they tried without success, and later recalled with no help."""
    known, tried, learned = set(known_before), set[str](), set[str]()
    for number, attempt in enumerate(attempts):
        item = attempt.item
        if item in known or not attempt.counts:
            continue
        if not _is_unaided(attempt):
            learned.discard(item)
            if _was_tried(attempt):
                tried.add(item)
        elif item not in tried:
            known.add(item)
        elif item not in learned and _words_since(item, attempts[:number]) >= WORDS_IN_BETWEEN:
            learned.add(item)
    return len(learned)


def _is_unaided(attempt: Attempt) -> bool:
    return attempt.result != "missed" and attempt.help in (None, "shown")


def _was_tried(attempt: Attempt) -> bool:
    """Anyone can skip a word or look at it, to copy it later. That shows no gap to be filled."""
    has_chosen = attempt.help == "choices" and attempt.verdict is not None
    return bool(attempt.wrong) or has_chosen or attempt.help == "letters"


def _words_since(item: str, attempts: Sequence[Attempt]) -> int:
    return len(set(takewhile(item.__ne__, (each.item for each in reversed(attempts)))))

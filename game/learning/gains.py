"""What a student can truly be said to have gained in one sitting."""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile

from game.learning.attempts import Attempt
from game.words.slips import slips_between

WORDS_IN_BETWEEN = 3  # with fewer, the answer is still before their eyes


def count_learned(
    attempts: Sequence[Attempt], known_before: Collection[str], spellings: Mapping[str, str]
) -> int:
    """The words that they tried in earnest, and later recalled with no help. Spellings go by item.

    Pages say "improved": one who knew a word may have erred on purpose, and it is still fresh.
    """
    known, tried, learned = set(known_before), set[str](), set[str]()
    for number, attempt in enumerate(attempts):
        item = attempt.item
        if item in known or not attempt.counts:
            continue
        if not _is_unaided(attempt):
            learned.discard(item)
            if _was_tried(attempt, spellings[item]):
                tried.add(item)
        elif item not in tried:
            known.add(item)
        elif item not in learned and _words_since(item, attempts[:number]) >= WORDS_IN_BETWEEN:
            learned.add(item)
    return len(learned)


def _is_unaided(attempt: Attempt) -> bool:
    return attempt.result != "missed" and attempt.help in (None, "shown")


def _was_tried(attempt: Attempt, word: str) -> bool:
    """Anyone can skip a word, look at it, type junk or tap at random, to copy the answer later."""
    is_solved_with_help = attempt.result == "helped" and attempt.help in ("choices", "letters")
    is_near = attempt.verdict == "nearly" or attempt.help == "slip"
    return is_solved_with_help or is_near or any(_is_like(each, word) for each in attempt.wrong)


def _is_like(typed: str, word: str) -> bool:
    """Whether half of it is right, with or without its article."""
    forms = (word.casefold(), word.casefold().split(maxsplit=1)[-1])
    return any(2 * slips_between(typed.casefold(), form) <= len(form) for form in forms)


def _words_since(item: str, attempts: Sequence[Attempt]) -> int:
    return len(set(takewhile(item.__ne__, (each.item for each in reversed(attempts)))))

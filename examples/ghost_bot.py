"""A starter for Ghost. It never loses on purpose, but it does not look ahead.

Try it:  wordroom arena ghost_bot.py easy medium --game ghost
"""

import random
from bisect import bisect_left


def starts_a_word(fragment, words):
    """The words are sorted, so a binary search finds the first that could."""
    at = bisect_left(words, fragment)
    return at < len(words) and words[at].startswith(fragment)


def move(view, words):
    fragment = view["fragment"]
    shortest = view["settings"]["min_length"]

    def is_safe(letter):
        longer = fragment + letter
        finishes_a_word = len(longer) >= shortest and longer in words
        return starts_a_word(longer, words) and not finishes_a_word

    safe = [letter for letter in view["alphabet"] if is_safe(letter)]
    # To do: which of these leave your opponent with no safe letter?
    return random.choice(safe or view["alphabet"])

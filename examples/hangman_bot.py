"""A starter for Hangman. It plays the letter that is in most of the words that fit.

Try it:  wordroom arena hangman_bot.py easy medium --game hangman
"""

import re
from collections import Counter

lines_by_length = {}  # kept between moves, since the dictionary never changes


def words_that_fit(view, words):
    length = len(view["blanks"])
    if length not in lines_by_length:
        lines_by_length[length] = "".join(f"\n{word}\n" for word in words if len(word) == length)
    # A blank can be any letter that has not been tried.
    blank = "[^\n" + "".join(view["guessed"]) + "]"
    pattern = "".join(blank if char == "_" else re.escape(char.lower()) for char in view["blanks"])
    return re.findall(f"\n({pattern})\n", lines_by_length[length])


def move(view, words):
    untried = [letter for letter in view["alphabet"] if letter not in view["guessed"]]
    fitting = words_that_fit(view, words)
    # To do: a whole word pays double. When is it worth the risk of a strike?
    sample = fitting[:: len(fitting) // 200 + 1]  # enough to judge by, and quicker
    counts = Counter(letter for word in sample for letter in set(word))
    return max(untried, key=lambda letter: counts[letter])

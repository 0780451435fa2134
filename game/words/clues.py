"""Keeping a clue or a sentence from giving its word away."""

import re
from collections.abc import Iterable
from functools import lru_cache

from game.words.articles import COMMON_ARTICLES
from game.words.letters import Spelling, characters, is_letter, outside_brackets, script_of

MASK = "___"
_SHORTEST_CLIPPED = 4  # without "is" and "the", a sentence could not be read
# Masking "on" inside "iron" would spell the answer out, so short words are masked only whole.
_SHORTEST_INSIDE_WORDS = 4
# But these scripts put no space between words, or none before a particle or after an article.
_SHORTEST_BY_SCRIPT = {"HEBREW": 3, "ARABIC": 3} | dict.fromkeys(
    ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR"), 1
)


@lru_cache(maxsize=1024)  # a whole class is asked the same words
def mask_clue(clue: str, answers: tuple[str, ...]) -> str:
    """The clue without its answers, unless it would then say nothing, as `April` for der April."""
    masked, _ = mask(clue, answers)
    words = re.findall(r"\w+'?", outside_brackets(masked).lower())
    says_something = any(word not in COMMON_ARTICLES and not _is_gap(word) for word in words)
    return masked if says_something else clue


def mask(text: str, answers: Iterable[str]) -> tuple[str, list[str]]:
    """The text with each answer hidden, whatever its case or accents, and what was hidden."""
    chars = characters(text)
    # The text as it is compared, and for each place in that, the character that it came from.
    pieces = [_compared(char) or " " for char in chars]
    origins = [at for at, piece in enumerate(pieces) for _ in piece]
    spelled = {"".join(map(_compared, characters(outside_brackets(each)))) for each in answers}
    patterns = map(_pattern, sorted(spelled - {""}, key=lambda word: (-len(word), word)))
    hidden: list[str] = []
    for found in reversed(list(re.finditer("|".join(patterns) or "(?!)", "".join(pieces)))):
        span = slice(origins[found.start()], origins[found.end() - 1] + 1)
        hidden.insert(0, "".join(chars[span]))
        chars[span] = [MASK]
    return "".join(chars), hidden


@lru_cache(maxsize=1024)
def clip(gapped: str, words: tuple[str, ...]) -> str:
    """A sentence with these words cut to an initial, so that only its own gaps look like gaps."""
    pieces, long = [], [word for word in words if len(word) >= _SHORTEST_CLIPPED]
    for piece in gapped.split(MASK):
        masked, hidden = mask(piece, long)
        for word in hidden:
            masked = masked.replace(MASK, f"{characters(word)[0]}…", 1)
        pieces.append(masked)
    return MASK.join(pieces)


def _is_gap(word: str) -> bool:
    """Whether it is a mask, with an ending at most."""
    return MASK in word and len(word) <= len(MASK) + len("es")


@lru_cache(maxsize=1024)
def _compared(char: str) -> str:
    return char if char.isdecimal() else Spelling().compared_character(char).replace("œ", "oe")


def _pattern(word: str) -> str:
    spaced = " *".join(map(re.escape, word))
    ending = "(?:e?s)?" if len(word) > 1 else ""  # "as" and "is" are no plurals
    whole = rf"(?<![^ ]){spaced}(?={ending}(?![^ ]))"
    shortest = _SHORTEST_BY_SCRIPT.get(script_of(word[0]), _SHORTEST_INSIDE_WORDS)
    if shortest == 1:
        return spaced
    return f"{re.escape(word)}|{whole}" if sum(map(is_letter, word)) >= shortest else whole

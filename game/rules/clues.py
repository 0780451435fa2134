"""Keeping a clue from giving its word away."""

import re
from collections.abc import Iterable

from game.words.letters import Spelling, characters, is_letter, outside_brackets, script_of

MASK = "___"
# Masking "on" inside "iron" would spell the answer out, so short words are masked only whole.
_SHORTEST_INSIDE_WORDS = 4
# But these scripts put no space between words, or none before a particle or after an article.
_SHORTEST_BY_SCRIPT = {"HEBREW": 3, "ARABIC": 3} | dict.fromkeys(
    ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR"), 1
)


def mask_clue(clue: str, answers: Iterable[str]) -> str:
    """Hide each answer wherever the clue has it, whatever the case, accents or punctuation."""
    chars = characters(clue)
    # The clue as it is compared, and for each place in that, the character that it came from.
    pieces = [Spelling().compared_character(char) or " " for char in chars]
    origins = [at for at, piece in enumerate(pieces) for _ in piece]
    spelled = {Spelling().compared(outside_brackets(answer)) for answer in answers} - {""}
    patterns = map(_pattern, sorted(spelled, key=lambda word: (-len(word), word)))
    for found in reversed(list(re.finditer("|".join(patterns) or "(?!)", "".join(pieces)))):
        chars[origins[found.start()] : origins[found.end() - 1] + 1] = [MASK]
    return "".join(chars)


def _pattern(word: str) -> str:
    spaced = " *".join(map(re.escape, word))
    whole = rf"(?<![^ ]){spaced}(?=(?:e?s)?(?![^ ]))"
    shortest = _SHORTEST_BY_SCRIPT.get(script_of(word[0]), _SHORTEST_INSIDE_WORDS)
    if shortest == 1:
        return spaced
    return f"{re.escape(word)}|{whole}" if sum(map(is_letter, word)) >= shortest else whole

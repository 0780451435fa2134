"""Keeping a clue from giving its word away."""

import re

from game.words.letters import characters, is_letter, key_of, spelling

MASK = "___"
# Masking "on" inside "iron" would spell the answer out, so short words are masked only whole.
SHORTEST_MASKED_INSIDE_WORDS = 4


def mask_clue(clue: str, word: str) -> str:
    """Hide the word wherever the clue has it, whatever the case, accents or punctuation."""
    chars = characters(clue)
    # One plain character for each of the clue's, so that positions carry over.
    plain = "".join(key_of(char, strict=False)[0] if is_letter(char) else " " for char in chars)
    letters = spelling(word, strict=False)
    anywhere = re.escape(letters) if len(letters) >= SHORTEST_MASKED_INSIDE_WORDS else "(?!)"
    whole = rf"\b{' *'.join(map(re.escape, letters))}(?=(?:e?s)?\b)"
    for found in reversed(list(re.finditer(f"{anywhere}|{whole}", plain))):
        chars[found.start() : found.end()] = MASK
    return "".join(chars)

"""How texts look, which tells a title, a heading or a clue from the words beside it."""

import re
from collections.abc import Sequence

from game.paths import WORDLISTS
from game.words.reader.model import most

Traits = tuple[float, ...]

NOT_LATIN = r"[^\W\x00-\u036f\u1e00-\u1eff]"
_SIGNS = [re.compile(sign) for sign in (r"\S \S", r"\d", NOT_LATIN)]
_LOOKED_AT = 100
_CLEARLY = 0.6
_COMMON_WORDS = frozenset((WORDLISTS / "support" / "common.txt").read_text("utf-8").split())


def traits_of(text: str) -> Traits:
    text = text[:_LOOKED_AT].strip()
    return text[:1].isupper(), text.isupper(), *(bool(sign.search(text)) for sign in _SIGNS)


def usual(traits: Sequence[Traits]) -> Traits:
    """For each trait, the share that has it."""
    return tuple(sum(each) / len(traits) for each in zip(*traits, strict=True))


def differences(one: Traits, other: Traits) -> int:
    return sum(abs(mine - theirs) > _CLEARLY for mine, theirs in zip(one, other, strict=False))


def contrast(texts: Sequence[str], others: Sequence[str]) -> int:
    return differences(usual([*map(traits_of, texts)]), usual([*map(traits_of, others)]))


def are_two_kinds(texts: Sequence[str], others: Sequence[str]) -> bool:
    """Whether two sides look unlike each other, or only one is English."""
    in_english = sum(map(is_english, texts)) - sum(map(is_english, others))
    return contrast(texts, others) > 0 or abs(in_english) > max(2, _CLEARLY * len(others))


def is_english(text: str) -> bool:
    """Most lists have English on one side, and it is the language whose words we have."""
    words = re.findall(r"\w{3,}", text[:_LOOKED_AT].lower())
    return most((word in _COMMON_WORDS for word in words), 0.49)

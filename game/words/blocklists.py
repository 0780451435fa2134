"""Reading the filter's lists from wordlists/support."""

import re

from game.paths import WORDLISTS

SUPPORT = WORDLISTS / "support"
_ENDS_IN_SHORT_SYLLABLE = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")
_ENDS_IN_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def read_terms(name: str) -> frozenset[str]:
    """The terms of a support file, with `word+s` and `word+` expanded to their forms."""
    lines = (SUPPORT / f"{name}.txt").read_text(encoding="utf-8").lower().splitlines()
    terms = (term for line in lines for term in line.partition("#")[0].split())
    return frozenset(form for term in terms for form in expand(term))


def expand(term: str) -> set[str]:
    word, plus, ending = term.partition("+")
    if not plus:
        return {word}
    if ending == "s":
        return {word, plural(word)}
    if ending:
        raise ValueError(f"{term!r} in a word filter list should end in + or +s")
    return {word, plural(word)} | with_endings(word, "ed", "ing", "er", "ers")


def plural(word: str) -> str:
    if _ENDS_IN_CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def with_endings(word: str, *endings: str) -> set[str]:
    """Add endings that start with a vowel. Doubling depends on stress, so both ways are given."""
    if _ENDS_IN_CONSONANT_Y.search(word):
        return {(word if end[0] == "i" else word[:-1] + "i") + end for end in endings}
    if word.endswith("ee"):
        return {word + end.removeprefix("e") for end in endings}
    stems = {word.removesuffix("e")}
    if _ENDS_IN_SHORT_SYLLABLE.search(word):
        one_syllable = len(re.findall("[aeiou]+", word)) == 1
        stems = {word + word[-1]} if one_syllable else {word, word + word[-1]}
    return {stem + end for stem in stems for end in endings}

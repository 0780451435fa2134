"""The classroom filter: what may be in the dictionary, be volunteered, or be shown as typed.

`is_rude` takes each reading of a text that `disguises.py` finds. A reading is rude if it is a
listed word, holds one of a few unmistakable roots, or joins a rude word to an everyday one. Short
words such as "ass" are not roots, so Cassandra passes, and a list of exceptions lets Scunthorpe
through. Other scripts are not transliterated, so no name is refused for how it sounds in English.

Other languages' words count only whole, or for a few at the start of a word. An accent counts where
it tells two words apart. Arabic is read in its own script, with or without vowel signs, and in
Latin letters.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from game.words.blocklists import read_terms
from game.words.disguises import accented_words, fold, punctuated, readings, words_of


def _root_pattern(root: str) -> str:
    """Any letter but the first may be doubled, and l and i pass for each other."""
    return root[0] + "".join(
        ("[il]" if letter in "il" else letter) + "{1,2}" for letter in root[1:]
    )


def _innocent_pattern(term: str) -> str:
    start = "" if term.startswith("*") else r"\b"
    end = "" if term.endswith("*") else r"\b"
    return start + re.escape(term.strip("*")).replace(r"\-", " ") + end


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    # Longest first, so that the same one matches whatever order a set gives them in.
    return re.compile(
        "|".join(sorted(patterns, key=lambda text: (-len(text), text))), re.IGNORECASE
    )


_BLOCKED = read_terms("blocked")
_LONGEST_BLOCKED = max(map(len, _BLOCKED))
_RUDE_TERMS = _BLOCKED | read_terms("rude")
_RUDE = frozenset(term.replace("-", "") for term in _RUDE_TERMS)
_UNSUITABLE = _RUDE | read_terms("unsuitable")

_ROOTS = read_terms("rude-roots")
_ROOT = re.compile("|".join(map(_root_pattern, sorted(_ROOTS))))

_INNOCENT_TERMS = read_terms("innocent")
_INNOCENT_WORD = _any_of(_innocent_pattern(term) for term in _INNOCENT_TERMS if "-" not in term)
_INNOCENT_PHRASE = _any_of(_innocent_pattern(term) for term in _INNOCENT_TERMS if "-" in term)

_SHORTEST_HALF = 4
_PARTS = _RUDE | read_terms("joiners")
_PART_STARTS = frozenset(part[:end] for part in _PARTS for end in range(1, len(part) + 1))

# Only these count when split across words. The others would catch "Ana L" and "go ok".
_SPLITTABLE = frozenset(
    term.replace("-", "") for term in _RUDE_TERMS if "-" in term or _ROOT.search(term)
)

_RUDE_PICTURE = re.compile("\\N{REVERSED HAND WITH MIDDLE FINGER EXTENDED}|8={2,}D")
_MASKED_WORD = re.compile(r"(?<![a-z*#])[a-z]+[*#][a-z*#]*")
_MASKABLE = {
    length: list(words) for length, words in groupby(sorted(_BLOCKED | _ROOTS, key=len), key=len)
}

# Other languages' terms stay out of the English lists, whose compounds would catch too much.
_OTHER_TERMS = read_terms("rude-other-languages")
_OTHER_STARTS = tuple(term[:-1] for term in _OTHER_TERMS if term.endswith("*"))
_OTHER = frozenset(" ".join(accented_words(term)) for term in _OTHER_TERMS)
_OTHER_PHRASES = tuple(f" {term} " for term in _OTHER if " " in term)


def is_blocked(word: str) -> bool:
    """Whether this very word is a slur or an obscenity, which no dictionary of ours may hold."""
    return word.lower() in _BLOCKED


def is_unsuitable(word: str) -> bool:
    """Whether the game must never volunteer this very word, though a player may spell it."""
    return word.lower() in _UNSUITABLE


def is_rude(text: str) -> bool:
    """Whether a name, a chat line or a guess holds a rude word, however it is disguised."""
    folded = _INNOCENT_PHRASE.sub(" ", fold(text))
    could_be = readings(folded)
    return (
        _RUDE_PICTURE.search(text) is not None
        or any(map(_is_rude_word, could_be))
        or _is_rude_in_another_language(text, folded, could_be)
        or not _RUDE.isdisjoint(punctuated(folded))
        or _has_split_word(words_of(folded))
        or any(map(_is_masked_word, set(_MASKED_WORD.findall(folded.lower()))))
    )


def _is_rude_word(word: str) -> bool:
    if _is_run_together(word) or _is_rude_compound(word):
        return not _INNOCENT_WORD.fullmatch(word)
    return bool(_ROOT.search(word) and _ROOT.search(_INNOCENT_WORD.sub(" ", word)))


def _is_rude_in_another_language(text: str, folded: str, could_be: set[str]) -> bool:
    written = accented_words(text)
    sentence = f" {' '.join(written)} | {' '.join(words_of(folded))} "
    return any(
        word in _OTHER or word.startswith(_OTHER_STARTS) for word in (*could_be, *written)
    ) or any(phrase in sentence for phrase in _OTHER_PHRASES)


def _is_run_together(word: str) -> bool:
    """Whether the word is made wholly of rude words and joiners, with at least one rude."""
    # For each position that whole parts can reach: was one of them rude?
    reached = {0: False}
    for start in range(len(word)):
        if start not in reached:
            continue
        for end in range(start + 1, len(word) + 1):
            part = word[start:end]
            if part not in _PART_STARTS:
                break
            if part in _PARTS:
                reached[end] = reached.get(end) or reached[start] or part in _RUDE
    return reached.get(len(word), False)


def _is_rude_compound(word: str) -> bool:
    """Whether an obscenity leads into an everyday word. Short ones would catch "assessing"."""
    cuts = range(_SHORTEST_HALF, min(len(word) - _SHORTEST_HALF, _LONGEST_BLOCKED) + 1)
    return any(word[:cut] in _BLOCKED and word[cut:] in _common_words() for cut in cuts)


@cache
def _common_words() -> frozenset[str]:
    # Read late, since the tool that writes this file imports the filter.
    return read_terms("common")


def _has_split_word(words: list[str]) -> bool:
    """Whether whole neighbouring words spell one rude word or phrase: "sh it", not "this hit"."""
    for start, joined in enumerate(words):
        for word in words[start + 1 :]:
            joined += word
            if joined not in _PART_STARTS:
                break
            if joined in _SPLITTABLE:
                return True
    return False


def _is_masked_word(masked: str) -> bool:
    """Whether stars hide the letters of a rude word, as in "f**k"."""
    return any(
        all(shown in (letter, "*", "#") for shown, letter in zip(masked, word, strict=True))
        for word in _MASKABLE.get(len(masked), ())
        if word[0] == masked[0]
    )

"""What counts as a letter, and when two letters are the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LATIN = "abcdefghijklmnopqrstuvwxyz"
_SCRIPTS = (LATIN, "абвгдежзийклмнопрстуфхцчшщъыьэюя", "αβγδεζηθικλμνξοπρστυφχψω")
# Unicode builds these from a letter and a mark, but no reader takes them for accented letters.
_NEVER_PLAIN = frozenset("йїў")
_BRACKETED = re.compile(r"\([^()\n]*\)|\[[^\[\]\n]*\]|\{[^{}\n]*\}")
_ASIDE = re.compile(r"[(\[{][^)\]}\n]*")
_SYLLABIC = frozenset({"HANGUL", "HIRAGANA", "KATAKANA", "CJK"})
# In the other scripts a mark is a vowel or a tone, and so part of the spelling.
_ACCENTED = frozenset({"LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC"})


def characters(text: str) -> list[str]:
    """Split text as a reader would: each character together with its accents."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if found and _is_mark(char):
            found[-1] += char
        else:
            found.append(char)
    return found


@lru_cache(maxsize=4096)
def key_of(letter: str, *, strict: bool) -> str:
    """The key that fills this letter: lower case, and without its accent unless `strict`."""
    lower = unicodedata.normalize("NFC", letter.replace("İ", "i").lower().replace("ς", "σ"))
    if strict or lower in _NEVER_PLAIN:
        return lower
    plain = (char for char in unicodedata.normalize("NFD", lower) if not _is_mark(char))
    return unicodedata.normalize("NFC", "".join(plain))


def is_letter(character: str) -> bool:
    # Modifier letters, such as the apostrophe ʼ, are on no keyboard.
    return character[0].isalpha() and unicodedata.category(character[0]) != "Lm"


def slots(word: str, *, strict: bool) -> list[tuple[str, str | None]]:
    """Each character of a word, with the key that fills it, or None if it shows from the start."""
    chars = characters(word)
    outline = _without_brackets("".join(char[0] for char in chars))
    return [
        (char, key_of(char, strict=strict) if is_letter(outer) else None)
        for char, outer in zip(chars, outline, strict=True)
    ]


def spelling(word: str, *, strict: bool) -> str:
    """The letters that a player has to find in a word, as keys."""
    if word.isascii() and word.isalpha():
        return word.lower()
    return "".join(key for _, key in slots(word, strict=strict) if key)


def alphabet(words: Iterable[str], *, strict: bool) -> str:
    """The keys for a list: every script it uses in full, so they betray no word, then the rest."""
    distinct = set(characters(_without_brackets("\n".join(words))))
    used = {key_of(char, strict=strict) for char in distinct if is_letter(char)}
    plain = {key_of(key, strict=False) for key in used}
    scripts = "".join(script for script in _SCRIPTS if plain.intersection(script))
    return scripts + "".join(sorted(used.difference(scripts)))


@lru_cache(maxsize=4096)
def script_of(letter: str) -> str:
    """The script's name in Unicode's names of letters: LATIN, HANGUL, CJK and so on."""
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "CJK").partition(" ")[0]


def is_word_by_itself(character: str) -> bool:
    """Whether one character can be a word, as a syllable or a Chinese character can."""
    script = script_of(character)
    return script in _SYLLABIC or (script not in _ACCENTED and len(character) > 1)


def without_asides(text: str) -> str:
    """Many lines without their bracketed text. It is quick, and exact unless brackets nest."""
    return _ASIDE.sub("", text)


def _without_brackets(text: str) -> str:
    """Blank out whatever is in brackets, innermost first, keeping every position."""
    replaced = 1
    while replaced:
        text, replaced = _BRACKETED.subn(lambda found: " " * len(found[0]), text)
    return text


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")

"""Undoing the ways in which a word gets disguised. Nothing here knows which words are rude."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from anyascii import anyascii

# Letters read by their shape, not their sound: the Cyrillic с sounds like s but looks like c.
_LOOK_ALIKES = {
    char: plain
    for plain, chars in {
        "a": "аАαΑɑ", "b": "вВьЬβΒ", "c": "сСϲϹς¢©", "d": "ԁ", "e": "еЕєεΕ€", "f": "ғϝϜ",
        "h": "нНһΗ", "i": "іІӏӀιΙ¡", "j": "јЈ", "k": "кКκΚ", "m": "мМΜ", "n": "пηΝ",
        "o": "оОοΟσ", "p": "рРρΡ", "r": "г®", "s": "ѕЅ§", "t": "тТτΤ†", "u": "иυμµ",
        "v": "ν", "w": "шω", "x": "хХχΧ×", "y": "уУγΥ¥",
    }.items()
    for char in chars
}  # fmt: skip
_LATIN_LETTER = re.compile(r"\bLATIN\b|REGIONAL INDICATOR")
# Stands for a letter of another script, so that it neither splits a word nor spells one.
_FOREIGN = "q"

_SYMBOLS = "0123456789@$!|+(<"
_AS_LETTERS = (
    str.maketrans(_SYMBOLS, "oizeasgtbgasiitcc"),
    str.maketrans(_SYMBOLS, "olzeasbtbgasiltcc"),
    # Those that stand in for a vowel they do not resemble: f@ck, f4ck, fvck.
    str.maketrans("04@v1!", "uuuuii"),
)
_WORD = re.compile("[a-z]+")
_CAMEL_CASE = re.compile("(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_SYMBOL_WORD = re.compile(f"[a-z{re.escape(_SYMBOLS)}]+")
_TRAILING = "0123456789!"
_PUNCTUATED = re.compile(r"(?<![a-z0-9@$'])[a-z@$][a-z0-9@$]*+(?:[-._/*~^]++[a-z0-9@$]++)+")
_NOT_LETTERS = re.compile("[^a-z]+")
_STRETCHED = re.compile(r"(.)\1{2,}")
_NEVER_DOUBLED_LAST = ("ckk", "xx", "yy", "cc")
_SEPARATORS = re.compile("[^a-z0-9@$!']+")
_LONE_LETTER = "(?<![a-z0-9@$'])[a-z0-9@$!](?![a-z0-9'])"
_SPACED_OUT = re.compile(f"{_LONE_LETTER}(?:{_SEPARATORS.pattern}{_LONE_LETTER}){{2,}}")

_ANY_WORD = re.compile(r"[^\W_]+")
_TATWEEL_AND_VOWELS = "\u0640" + "".join(map(chr, range(0x64B, 0x653)))
_ARABIC_PLAIN = str.maketrans("أإآةىکی", "اااهيكي", _TATWEEL_AND_VOWELS)
_ARABIC_PREFIX = re.compile(r"\b(?:و?ال|يا)(?=\w{3})")  # before two letters, it would catch Alex


def fold(text: str) -> str:
    """Text in ASCII as an English reader would see it, keeping its letter case."""
    if text.isascii():
        return text
    return "".join(map(_fold_character, text))


@lru_cache(maxsize=4096)
def _fold_character(char: str) -> str:
    if char in _LOOK_ALIKES:
        return _LOOK_ALIKES[char]
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    base = unicodedata.normalize("NFKD", char)[0]
    if base.isascii() or _LATIN_LETTER.search(unicodedata.name(base, "")):
        return anyascii(base)
    if base in _LOOK_ALIKES:
        return _LOOK_ALIKES[base]
    return _FOREIGN if base.isalpha() else {"’": "'"}.get(base, " ")


def words_of(folded: str) -> list[str]:
    """The words as written, in order."""
    return _WORD.findall(folded.lower().replace("'", ""))


def accented_words(text: str) -> list[str]:
    """The words in their own script and with their accents, but Arabic ones at their plainest."""
    plain = unicodedata.normalize("NFKC", text).lower().translate(_ARABIC_PLAIN)
    return _ANY_WORD.findall(_STRETCHED.sub(r"\1", _ARABIC_PREFIX.sub("", plain)))


def readings(folded: str) -> set[str]:
    """Every word that the text could be read as holding."""
    lower = folded.lower()
    found = set(_WORD.findall(lower))
    found.update(_WORD.findall(_CAMEL_CASE.sub(" ", folded).lower()))
    for written in {*_SYMBOL_WORD.findall(lower), *_closed_up(lower)}:
        found.update(_without_symbols(written))
    for word in list(filter(_STRETCHED.search, found)):
        found.update(_unstretched(word))
    found.update([word[:-1] for word in found if word.endswith(_NEVER_DOUBLED_LAST)])
    return found


def punctuated(folded: str) -> set[str]:
    """The words that have punctuation inside them, as "sh-it" has, closed up."""
    chunks = _PUNCTUATED.findall(folded.lower())
    return {_NOT_LETTERS.sub("", chunk.translate(_AS_LETTERS[0])) for chunk in chunks}


def _closed_up(lower: str) -> Iterator[str]:
    """Words spelled o u t, with and without the "a" or "I" that may stand before them."""
    for run in _SPACED_OUT.findall(lower):
        word = _SEPARATORS.sub("", run)
        yield word
        if word[0] in "ai":
            yield word[1:]


def _unstretched(word: str) -> set[str]:
    """A stretched letter may stand for one or for two. Both happen in "aaassss"."""
    once = _STRETCHED.sub(r"\1", word, count=1)
    return {_STRETCHED.sub(short, start) for start in (word, once) for short in (r"\1", r"\1\1")}


def _without_symbols(written: str) -> set[str]:
    if written.isalpha():
        return {written, written.translate(_AS_LETTERS[2])}
    if not _WORD.search(written) and "$" not in written:
        return set()  # A number is only a number.
    # A symbol at either end may be a letter or mere decoration: a55, (d1ck), d1ck69.
    bare = written.rstrip(_TRAILING)
    spellings = {written, written.rstrip("!"), bare, bare.lstrip("(<")}
    return {spelling.translate(table) for spelling in spellings for table in _AS_LETTERS}

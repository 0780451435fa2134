"""What counts as a letter, and when two letters are the same."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

LATIN = "abcdefghijklmnopqrstuvwxyz"
KANA_SCRIPTS = frozenset({"HIRAGANA", "KATAKANA"})
_SYLLABIC = KANA_SCRIPTS | {"HANGUL", "CJK"}
# In the other scripts a mark is a vowel, a tone or a voicing, and so part of the spelling.
_ACCENTED = frozenset({"LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC"})
# Unicode builds these from a letter and a mark, but no reader takes them for accented letters.
_NEVER_PLAIN = "ñйїў"
_FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
_SMALL_KANA = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ")
_AS_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_AS_HIRAGANA = {katakana: hiragana for hiragana, katakana in _AS_KATAKANA.items()}
# What a neighbouring language's keyboard types in place of a letter.
_STAND_INS = {"ş": "ș", "ș": "ş", "ţ": "ț"} | dict(zip("يیكک", "یيکك", strict=True))
_REPEAT_SIGNS = ("ー", "々")  # they have no key, but a Japanese word is misspelled without them

_PAIRS = zip("([{\uff08\uff3b【", ")]}\uff09\uff3d】", strict=True)  # with the full-width ones
BRACKETED = re.compile("|".join(rf"\{left}[^\{left}\{right}\n]*\{right}" for left, right in _PAIRS))
_ASIDE = re.compile(r"[(\[{][^)\]}\n]*")

Slot = tuple[str, str | None]  # what a tile shows, and the key that fills it while it is hidden


@dataclass(frozen=True)
class Spelling:
    """Which key fills which letter, and which spellings are the same word."""

    strict: bool = False  # whether an accent makes a different letter
    own: str = ""  # a language's own letters, which are never taken for accented ones
    accented: str = ""  # the accented ones that it does have
    katakana: bool = False  # whether the keys for kana are katakana, rather than hiragana

    def key(self, letter: str) -> str:
        """The key that fills this letter. It is always a single code point."""
        return _key(letter, self.strict, self.own, self.katakana)

    def keys(self, letters: str) -> str:
        """The different keys that these letters need, in order."""
        parts = (part for letter in letters for part in parts_of(letter))
        return "".join(dict.fromkeys(map(self.key, filter(is_letter, parts))))

    def slots(self, word: str) -> list[list[Slot]]:
        """Each character's tiles. Punctuation and bracketed text have no key, and always show."""
        chars = characters(word)
        return [
            [(part, self.key(part)) for part in parts_of(char)]
            if is_letter(outer)
            else [(char, None)]
            for char, outer in zip(chars, _outline(chars), strict=True)
        ]

    def compared(self, text: str) -> str:
        """Only the letters of a text, without capitals."""
        if text.isascii() and text.isalpha() and text.islower():
            return text
        return "".join(map(self.compared_character, characters(text)))

    def compared_character(self, char: str) -> str:
        if not is_letter(char):
            return char if char in _REPEAT_SIGNS else ""
        if script_of(char) in _ACCENTED:
            return self.key(char).casefold()  # STRASSE is how Straße is written in capitals
        return unicodedata.normalize("NFKC", char).casefold()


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


def is_letter(character: str) -> bool:
    # Modifier letters, such as the apostrophe ʼ, are on no keyboard.
    return character[0].isalpha() and unicodedata.category(character[0]) != "Lm"


def is_word_by_itself(character: str) -> bool:
    """Whether one character can be a word, as a syllable or a Chinese character can."""
    script = script_of(character)
    return script in _SYLLABIC or (script not in _ACCENTED and len(character) > 1)


@lru_cache(maxsize=4096)
def script_of(letter: str) -> str:
    """The script's name in Unicode's names of letters: LATIN, HANGUL, CJK and so on."""
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "CJK").partition(" ")[0]


def parts_of(letter: str) -> list[str]:
    """The jamo of a Korean syllable. Any other letter is its own only part."""
    if script_of(letter) != "HANGUL":
        return [letter]
    return [jamo for part in unicodedata.normalize("NFKD", letter[0]) for jamo in _jamo(part)]


def spelling(word: str, *, strict: bool) -> str:
    """The letters that a player has to find in a word, whatever its language."""
    if word.isascii() and word.isalpha():
        return word.lower()
    letters = filter(is_letter, characters(outside_brackets(word)))
    return "".join(map(Spelling(strict).compared_character, letters))


def has_letter(word: str) -> bool:
    """Whether it has any for a player to find."""
    return any(map(is_letter, outside_brackets(word)))


def is_right_to_left(letter: str) -> bool:
    return unicodedata.bidirectional(letter[0]) in ("R", "AL")


def outside_brackets(text: str) -> str:
    if not BRACKETED.search(text):
        return text
    chars = characters(text)
    kept = zip(chars, _outline(chars), strict=True)
    return "".join(char if char[0] == outer else " " for char, outer in kept)


def without_asides(text: str) -> str:
    """`outside_brackets` for a whole list at once: quick, but exact only for plain pairs."""
    return _ASIDE.sub("", text)


def _outline(chars: list[str]) -> str:
    """One code point for each character, with whatever is in brackets blanked out."""
    text, replaced = "".join(char[0] for char in chars), 1
    while replaced:
        text, replaced = BRACKETED.subn(lambda found: " " * len(found[0]), text)
    return text


@lru_cache(maxsize=4096)
def _key(letter: str, strict: bool, own: str, katakana: bool) -> str:
    script = script_of(letter)
    if script == "HANGUL":
        return parts_of(letter)[0]
    lower = _lower_case(_usual_form(letter[0]), dotless="ı" in own).translate(_FINAL_FORMS)
    if script in KANA_SCRIPTS:
        kana = lower.translate(_AS_HIRAGANA)
        kana = kana if strict else unicodedata.normalize("NFD", kana)[0].translate(_SMALL_KANA)
        return kana.translate(_AS_KATAKANA) if katakana else kana
    lower = _as_own(lower, own)
    if strict and script in _ACCENTED:
        return lower
    # Of several marks, one may make the letter and another be its accent, as in Vietnamese ệ.
    base, *marks = list(unicodedata.normalize("NFD", lower))
    marked = (unicodedata.normalize("NFC", base + mark)[0] for mark in marks)
    return next((each for each in marked if each in own + _NEVER_PLAIN), _as_own(base, own))


def _as_own(letter: str, own: str) -> str:
    meant = _STAND_INS.get(letter, letter)
    return meant if meant in own else letter


def _usual_form(letter: str) -> str:
    """The letter behind a full-width one, or behind an Arabic letter's joined shape."""
    usual = unicodedata.normalize("NFKC", letter)
    return usual if len(usual) == 1 else letter


def _lower_case(letter: str, *, dotless: bool) -> str:
    if letter in "Iı":
        return "ı" if dotless else "i"
    return letter.lower()[0]  # İ gives an i and a loose dot


@lru_cache(maxsize=512)
def _jamo(part: str) -> tuple[str, ...]:
    """The keys for one place in a syllable. Unicode names a double final after both letters."""
    names = unicodedata.name(part, "").rpartition(" ")[2].split("-")
    with suppress(KeyError):
        return tuple(unicodedata.lookup(f"HANGUL LETTER {name}") for name in names)
    return (part,)


@lru_cache(maxsize=4096)
def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")

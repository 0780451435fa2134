"""Everything that counts as one entry's answer, ready to be compared with a guess."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.words.articles import ENGLISH_ARTICLES, articles_of, with_english_article
from game.words.entries import Entry
from game.words.forms import forms_of
from game.words.languages import AUTO, language_of, spelling_of
from game.words.writing import compared

# How these letters are written where they cannot be typed.
_GERMAN_PAIRS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NORDIC_PAIRS = str.maketrans({"å": "aa", "ø": "oe", "æ": "ae"})
_PAIRS = {"de": _GERMAN_PAIRS, "da": _NORDIC_PAIRS, "nb": _NORDIC_PAIRS}
_WITH_OWN_AE = ("da", "nb", "is")


class Conventions(NamedTuple):
    """What a list's language and settings make of any word in it."""

    language: str  # as set
    tag: str | None  # as set or guessed, without a region
    accents: str
    articles: str
    has_clues: bool

    def exact(self, text: str) -> str:
        written = compared(text, spelling_of(self.language, strict=True))
        return written if self.tag in _WITH_OWN_AE else written.replace("æ", "ae")

    def plain(self, exact: str) -> str:
        """Without accents, though with the language's own letters."""
        return (
            exact if exact.isascii() else compared(exact, spelling_of(self.language, strict=False))
        )

    @property
    def is_english(self) -> bool:
        return self.tag == "en" or (self.language == AUTO and self.tag is None)

    @property
    def article(self) -> re.Pattern[str]:
        return articles_of(self.language, self.tag)


class Answer(NamedTuple):
    shown: str
    exact: str
    unaccented: frozenset[str]  # as it is written without its accents


class Answers(NamedTuple):
    right: tuple[Answer, ...]
    bare: tuple[Answer, ...]  # without an article that is not optional
    padded: tuple[Answer, ...]  # with an English article that the entry does not have


@lru_cache(maxsize=2048)
def answers_to(entry: Entry, conventions: Conventions) -> Answers:
    right, bare, padded = forms_of(entry), list[str](), list[str]()
    for form in right[:]:
        if found := conventions.article.match(form):
            (right if _is_optional(found[0], conventions) else bare).append(form[found.end() :])
        elif conventions.is_english and conventions.has_clues:
            padded += with_english_article(form)
    if conventions.tag in ("ru", None):  # Russian is printed with е for ё.
        right += [form.replace("ё", "е").replace("Ё", "Е") for form in right]
    return Answers(*(_answers(forms, conventions) for forms in (right, bare, padded)))


def _is_optional(article: str, conventions: Conventions) -> bool:
    if conventions.articles != "nearly":
        return conventions.articles == "optional"
    # Elsewhere, "a" is more likely Portuguese or Hungarian.
    english = ENGLISH_ARTICLES if conventions.is_english else {"to", "the"}
    return conventions.has_clues and article.strip().lower() in english


def _answers(forms: list[str], conventions: Conventions) -> tuple[Answer, ...]:
    answers: dict[str, Answer] = {}
    for form in forms:
        exact = conventions.exact(form)
        if exact and exact not in answers:
            answers[exact] = Answer(form, exact, _unaccented(exact, conventions))
    return tuple(answers.values())


def _unaccented(exact: str, conventions: Conventions) -> frozenset[str]:
    language = language_of(conventions.language)
    pairs = _PAIRS.get(language.tag, {}) if language else _GERMAN_PAIRS | _NORDIC_PAIRS
    return frozenset(map(conventions.plain, (exact, exact.translate(pairs))))

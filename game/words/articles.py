"""Finding the article, or the "to" of a verb, at the start of a word."""

import re
from functools import lru_cache

from game.words.languages import AUTO, LANGUAGES, language_of

_MOST_TAUGHT = ("en", "es", "fr", "de", "it")
_ARABIC_ARTICLE = "ال"
_ARABIC_JOINED = "ا[\u064b-\u0652]*ل[\u064b-\u0652]*(?=[^ ]{3})"  # with or without vowel signs
# Los Angeles is a name, though Der Koffer is only how German is written.
_NOT_A_NAME = "(?!(?!D(?:er|ie|as) |Eine? )[A-Z][a-z]+ [A-Z])"
_NOT_A_PHRASE = (
    r"(?!(?i:a (?:lot|few|little|bit|couple|while|(?:great|good) (?:deal|many)|number of"
    r"|long time ago|priori|posteriori|cappella|la)"
    r"|the (?:same|other|more|most|least|former|latter|day (?:after|before))"
    r"|to (?:the|an?|my|your|his|her|our|their|this|that|some|no|and|be honest|be fair))\b)"
)

ENGLISH_ARTICLES = frozenset(LANGUAGES["en"].articles.split())
# Italian's "i" is left out, since it is more often English.
COMMON_ARTICLES = frozenset(
    article for tag in _MOST_TAUGHT for article in LANGUAGES[tag].articles.split()
) - {"i"}


@lru_cache(maxsize=64)
def articles_of(setting: str, suggested: str | None = None) -> re.Pattern[str]:
    """What matches a word's leading article, unless it belongs to a name or a fixed phrase."""
    language = language_of(suggested if setting == AUTO else setting)
    articles = set(language.articles.split()) if language else set()
    if setting == AUTO:
        articles |= COMMON_ARTICLES
    guard = _NOT_A_NAME + _NOT_A_PHRASE if "the" in articles else ""
    words = "|".join(sorted(each for each in articles if each.isalpha())) or "(?!)"
    elided = "|".join(sorted(each[:-1] for each in articles if each.endswith("'"))) or "(?!)"
    joined = f"|{_ARABIC_JOINED}" if _ARABIC_ARTICLE in articles else ""
    return re.compile(rf"{guard}(?i:(?:{words}) |(?:{elided})' ?{joined})(?=.)")


def with_english_article(word: str) -> list[str]:
    """A word of unknown kind, after each article that could stand before it."""
    first = word[:1].lower()
    articles = ["to", "the"]
    if first not in "ai":
        articles.append("a")
    if first in "aeiouhx":
        articles.append("an")
    return [f"{article} {word}" for article in articles]

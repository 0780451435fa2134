"""The ways in which an entry's word may rightly be written."""

import re
from collections.abc import Iterator
from functools import lru_cache

from game.words.entries import Entry
from game.words.languages import AUTO, LANGUAGES, language_of
from game.words.letters import Spelling, outside_brackets

_MOST_TAUGHT = ("en", "es", "fr", "de", "it")
_ENDINGS = re.compile(r", ?[-–¨].*")  # as in "die Lampe, -n"
_ARABIC_ARTICLE = "ال"
_ARABIC_JOINED = "ا[\u064b-\u0652]*ل[\u064b-\u0652]*(?=[^ ]{3})"  # with or without vowel signs


def right_answers(entry: Entry, articles: re.Pattern[str], *, bare_too: bool) -> list[str]:
    """The word and its `also`, in each form that counts. With `bare_too`, without an article."""
    written = (entry.word, *entry.also)
    forms = (form for word in written for form in _forms(word, articles, bare_too=bare_too))
    return list(dict.fromkeys(forms))


def is_right(guess: str, answers: list[str], spelling: Spelling) -> bool:
    """Bracketed text is shown from the start, so it may be typed or left out."""
    outside = {spelling.compared(outside_brackets(answer)) for answer in answers} - {""}
    in_full = set(map(spelling.compared, answers))
    typed = spelling.compared(guess)
    return typed in outside | in_full or spelling.compared(outside_brackets(guess)) in outside


@lru_cache(maxsize=64)
def articles_of(setting: str, suggested: str | None = None) -> re.Pattern[str]:
    """What matches a word's leading article, or a choice of them such as "el/la"."""
    language = language_of(suggested if setting == AUTO else setting)
    articles = set(language.articles.split()) if language else set()
    guard = ""
    if setting == AUTO:
        # Italian's "i" is left out, since it is more often English.
        articles |= {each for tag in _MOST_TAUGHT for each in LANGUAGES[tag].articles.split()} - {
            "i"
        }
        # Los Angeles is a name, though Der Koffer is only how German is written.
        guard = "(?!(?!D(?:er|ie|as) |Eine? )[A-Z][a-z]+ [A-Z])"
    words = "|".join(sorted(each for each in articles if each.isalpha())) or "(?!)"
    elided = "|".join(sorted(each[:-1] for each in articles if each.endswith("'"))) or "(?!)"
    joined = f"|{_ARABIC_JOINED}" if _ARABIC_ARTICLE in articles else ""
    return re.compile(rf"{guard}(?i:(?:{words})(?: ?/ ?(?:{words}))* |(?:{elided})['’ʼ] ?{joined})")


def _forms(word: str, articles: re.Pattern[str], *, bare_too: bool) -> Iterator[str]:
    for form in (word, _ENDINGS.sub("", word)):
        yield form
        if found := articles.match(form):
            bare = form[found.end() :]
            yield from (f"{article} {bare}" for article in found[0].split("/"))
            if bare_too:
                yield bare

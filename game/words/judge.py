"""The one judge of whether an answer is right, nearly right or wrong."""

import re
from collections.abc import Sequence
from typing import Literal

from game.words.answers import Answer, Conventions, answers_to
from game.words.clues import clip, mask, mask_clue
from game.words.entries import Entry
from game.words.languages import AUTO, language_of
from game.words.letters import BRACKETED, outside_brackets, parts_of
from game.words.lexicon import Lexicon, same_clue
from game.words.slips import slips_between
from game.words.writing import usual_forms

Verdict = Literal["right", "nearly", "wrong"]
Slip = Literal["accent", "article", "spelling"]
_Finding = Literal["right", "wrong"] | Slip

_SHORTEST_WITH_A_SLIP = 3  # In less, one slip is most of the word.
_MOST_SYNONYMS = 6  # A clue that more words share is their topic, and not their meaning.


class Judge:
    """Judges the answers to one list's entries."""

    def __init__(
        self,
        entries: Sequence[Entry],
        language: str = AUTO,
        accents: str = "nearly",
        articles: str = "nearly",
        *,
        guessed: str | None = None,
    ) -> None:
        """Where no language is set, the one `guessed` gives articles, but never letters."""
        self.entries = Lexicon.of(entries)
        tag = guessed if language == AUTO else language
        known = language_of(tag)
        self._conventions = Conventions(
            language, known.tag if known else tag, accents, articles, self.entries.has_clues
        )

    def verdict(self, guess: str, entry: Entry, *, synonyms: bool = True) -> Verdict:
        """Without `synonyms`, as in a dictation, another word with the same clue is wrong."""
        found = self._find(guess, entry, synonyms=synonyms)
        return found if found in ("right", "wrong") else "nearly"

    def slip(self, guess: str, entry: Entry, *, synonyms: bool = True) -> Slip | None:
        """What keeps a `nearly` from being right."""
        found = self._find(guess, entry, synonyms=synonyms)
        return None if found in ("right", "wrong") else found

    def solves(self, guess: str, entry: Entry, *, synonyms: bool = True) -> bool:
        """Whether it lacks an accent or an article at most, which is enough for Hangman."""
        return self._find(guess, entry, synonyms=synonyms) in ("right", "accent", "article")

    def synonyms_typed(self, guess: str, entry: Entry) -> list[Entry]:
        """The other entries with its clue that this guess spells."""
        others = (each for each in self._synonyms(entry) if each != entry)
        return [each for each in others if self.verdict(guess, each, synonyms=False) == "right"]

    def gap_verdict(self, guess: str, entry: Entry) -> Verdict:
        """For the entry's sentence, where whatever was taken out of it is right too."""
        _, hidden = mask(entry.sentence or "", self._giveaways(entry))
        return self.verdict(guess, Entry(entry.word, entry.clue, also=(*entry.also, *hidden)))

    def also_right(self, other: Entry, entry: Entry) -> bool:
        """Whether the two share a spelling or a meaning, so that neither can be a wrong choice."""
        return bool(
            (other.picture and other.picture == entry.picture)
            or self._spellings(other) & self._spellings(entry)
            or self._meanings(other) & self._meanings(entry)
        )

    def compared(self, text: str) -> str:
        """The same for two guesses that are the same answer."""
        exact = self._conventions.exact(text)
        return self._conventions.plain(exact) if self._conventions.accents == "ignore" else exact

    def closest(self, guess: str, entry: Entry) -> str:
        """The right answer that the guess is most like, to show the difference from."""
        typed = self._conventions.exact(guess)
        right = answers_to(entry, self._conventions).right
        return min(right, key=lambda answer: slips_between(typed, answer.exact)).shown

    def lead(self, entry: Entry) -> str:
        """What stands before the word itself: an article, or something in brackets."""
        found = self._conventions.article.match(entry.word) or BRACKETED.match(entry.word)
        rest = entry.word[found.end() if found else 0 :].lstrip()
        return entry.word.removesuffix(rest) if rest else ""

    def masked_clue(self, entry: Entry) -> str | None:
        return entry.clue and mask_clue(entry.clue, tuple(self._giveaways(entry)))

    def gapped(self, entry: Entry) -> str | None:
        """The entry's sentence without its word, or None if it has no sentence with that word."""
        masked, hidden = mask(entry.sentence or "", self._giveaways(entry))
        return masked if hidden else None

    def without(self, entries: Sequence[Entry], gapped: str) -> str:
        """A sentence from `gapped` with these entries' words clipped."""
        return clip(gapped, tuple(word for each in entries for word in self._giveaways(each)))

    def _find(self, guess: str, entry: Entry, *, synonyms: bool) -> _Finding:
        typed = self._conventions.exact(guess)
        if any(typed == answer.exact for answer in answers_to(entry, self._conventions).right):
            return "right"
        readings = {typed, self._conventions.exact(outside_brackets(guess))} - {""}
        meant = self._synonyms(entry) if synonyms else [entry]
        found = {self._match(reading, each) for reading in readings for each in meant}
        ranked: tuple[_Finding, ...] = ("right", "accent", "article", "spelling")
        best: _Finding = next((each for each in ranked if each in found), "wrong")
        return "wrong" if best not in ("right", "wrong") and self._is_listed(guess) else best

    def _match(self, typed: str, entry: Entry) -> _Finding:
        conventions = self._conventions
        right, bare, padded = answers_to(entry, conventions)
        # "a few" is not "few" with an article, in a list that teaches both.
        if any(typed == answer.exact for answer in padded) and not self._is_listed(typed):
            return "right"
        plain = conventions.plain(typed)
        for answers, is_bare in ((right, False), (bare, True)):
            is_exact = any(typed == answer.exact for answer in answers)
            if not is_exact and not any(plain in answer.unaccented for answer in answers):
                continue
            if not is_exact and conventions.accents == "strict":
                return "wrong"
            if is_bare:
                return "article" if conventions.articles == "nearly" else "wrong"
            return "right" if is_exact or conventions.accents == "ignore" else "accent"
        is_near = any(self._is_one_slip(typed, answer) for answer in (*right, *padded[:1]))
        return "spelling" if is_near else "wrong"

    def _is_one_slip(self, typed: str, answer: Answer) -> bool:
        """One character added, dropped, changed, or swapped with the next. Never a digit."""
        one, other = typed, answer.exact
        if self._conventions.accents == "ignore":
            one, other = self._conventions.plain(one), self._conventions.plain(other)
        if not other.isascii():
            one, other = _in_parts(one), _in_parts(other)
        return (
            slips_between(one, other) == 1
            and max(len(one), len(other)) >= _SHORTEST_WITH_A_SLIP
            and re.findall(r"\d", one) == re.findall(r"\d", other)
        )

    def _is_listed(self, guess: str) -> bool:
        """Whether it is some entry's right answer. Only those that hold a part of it are tried."""
        typed = self._conventions.exact(guess)
        part = max(re.findall(r"\w+", usual_forms(guess).casefold()), key=len, default="")
        likely = (entry for entry, text in self.entries.searchable if part in text)
        return any(
            typed == answer.exact
            for entry in likely
            for answer in answers_to(entry, self._conventions).right
        )

    def _synonyms(self, entry: Entry) -> list[Entry]:
        sharing = self.entries.with_clue(entry.clue) if entry.clue else []
        return [entry, *sharing] if len(sharing) <= _MOST_SYNONYMS else [entry]

    def _giveaways(self, entry: Entry) -> list[str]:
        right, bare, _ = answers_to(entry, self._conventions)
        return [answer.shown for answer in (*right, *bare)]

    def _spellings(self, entry: Entry) -> set[str]:
        return {self.compared(each.exact) for each in answers_to(entry, self._conventions).right}

    def _meanings(self, entry: Entry) -> set[str]:
        """The whole clue, and each part of one such as "to begin, to start"."""
        clue = entry.clue or ""
        parts = [clue, *re.split("[,;/、]", outside_brackets(usual_forms(clue)))]
        return {re.sub("^(?:to|the|an?) ", "", same_clue(part)) for part in parts} - {""}


def _in_parts(text: str) -> str:
    """With each Korean syllable as its jamo, so that one slip is one of them."""
    return "".join(part for char in text for part in parts_of(char))

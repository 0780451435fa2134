"""What a round of Ghost may show, and what it teaches the loser."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from game.phrases import Phrase, phrase
from game.rules.ghost_solver import winning_word
from game.rules.ghost_spelling import Spelling, extend, move_to
from game.rules.moves import Move
from game.words.filter import is_blocked, is_rude


class Slip(Struct):
    """The move at which the loser let a won position go."""

    fragment: str
    played: str | None  # a letter, `challenge`, or None for a timeout
    better: str  # a letter, or `challenge`
    end: str | None  # where the better letter goes
    word: str | None  # the word that it leans on
    phrase: Phrase


class Faced(NamedTuple):
    """One turn: the fragment that a side met, and its move, if it made one in time."""

    fragment: str
    move: Move | None


def is_obscene(spelling: Spelling, fragment: str) -> bool:
    """Whether a fragment is rude, and is not just how an innocent word starts."""
    if is_blocked(fragment):
        return spelling.is_word(fragment) or not spelling.dictionary.has_prefix(fragment)
    return is_rude(fragment) and not spelling.fits(fragment)


def shown(spelling: Spelling, fragment: str) -> str:
    return fragment[0].ljust(len(fragment), "*") if is_obscene(spelling, fragment) else fragment


def letter_in_words(
    spelling: Spelling, fragment: str, move: Move, mark: Callable[[str], Phrase | str] = str
) -> Phrase | str:
    """The letter, with its end wherever there was a choice."""
    if len(spelling.ends) == 1 or not fragment:
        return mark(move.text)
    if move.detail == "left":
        return phrase("{letter} in front", letter=mark(move.text))
    return phrase("{letter} at the end", letter=mark(move.text))


def find_slip(spelling: Spelling, turns: list[Faced], loser: object) -> Slip | None:
    """The last of the loser's turns on which a winning move was there to be seen."""
    if not spelling.is_solved:
        return None
    for turn in reversed(turns):
        fragment, move = turn
        if fragment and not spelling.fits(fragment):  # a bluff that was let pass
            return _slip(spelling, turn, loser, Move("challenge"), None)
        if winning := spelling.winning_steps(fragment):
            if (
                move
                and move.kind == "letter"
                and extend(fragment, move.text, move.detail) in winning
            ):
                return None  # the letters were right; it was lost in another way
            if plain := _plainest(spelling, winning):
                return _slip(spelling, turn, loser, move_to(fragment, plain[0]), plain[1])
    return None


def _plainest(spelling: Spelling, winning: list[str]) -> tuple[str, str | None] | None:
    """A winning step that a player could have seen, and its word."""
    common = spelling.dictionary.common
    if not common:  # nothing is known of this dictionary's words
        found = ((step, word) for step in winning if (word := winning_word(spelling, step)))
        return next(found, (winning[0], None))
    for step in filter(spelling.common.fits, winning):
        if (word := winning_word(spelling, step)) and word in common:
            return step, word
    return None


def _quoted(letters: str) -> Phrase:
    """Bare, the letter a would pass for a word of the sentence."""
    return phrase("“{word}”", word=letters)


def _slip(spelling: Spelling, turn: Faced, loser: object, better: Move, word: str | None) -> Slip:
    fragment, move = shown(spelling, turn.fragment), turn.move
    is_letter = better.kind == "letter"
    facts = {
        "where": phrase("After {fragment}", fragment=_quoted(fragment))
        if fragment
        else phrase("At the start"),
        "side": loser,
        "better": letter_in_words(spelling, fragment, better, _quoted)
        if is_letter
        else phrase("a challenge"),
    }
    if not move:
        said = phrase("{where}, {side} ran out of time, but {better} would have won", **facts)
    elif move.kind == "challenge":
        said = phrase("{where}, {side} challenged, but {better} would have won", **facts)
    else:
        letter = letter_in_words(spelling, fragment, move, _quoted)
        said = phrase(
            "{where}, {side} played {letter}, but {better} would have won", letter=letter, **facts
        )
    return Slip(
        fragment=fragment,
        played=move.text or move.kind if move else None,
        better=better.text or better.kind,
        end=better.detail or "right" if is_letter else None,
        word=word,
        phrase=phrase("{advice}, as in {word}", advice=said, word=word) if word else said,
    )

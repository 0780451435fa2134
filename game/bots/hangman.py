"""The computer's Hangman strategies."""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from game.bots.candidates import BLANK, Shelf, shelves
from game.bots.strategy import Choice, Level, Sight
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.filter import is_unsuitable
from game.words.letters import LATIN, characters, is_letter, key_of, spelling

# Roughly from most to least used, for English, Russian and Greek.
_BY_FREQUENCY = (
    "eariotnslcudpmhgbfywkvxzjq" + "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъ" + "αοιετσνηυρπκμλωδγχθφβξζψ"
)
_RANK = {letter: rank for rank, letter in enumerate(_BY_FREQUENCY)}


class _Gap(NamedTuple):
    """An unfinished word on the board, and the known words that fit it."""

    places: list[int]
    shelf: Shelf
    words: int


def prepare(dictionary: Dictionary) -> None:
    """Index the dictionary now, so that no move has to."""
    shelves(dictionary)


def choose(level: Level, sight: Sight, dictionary: Dictionary, rng: Random) -> Choice:
    board = sight.board
    untried = [key for key in characters(board["alphabet"]) if key not in board["guessed"]]
    if not untried:
        return Choice(Move("skip"), "Every letter has been tried.")
    if level == "easy":
        return _by_frequency(untried, "I try the most used letters first.")

    gaps = _gaps(sight, dictionary, common_only=level == "medium")
    if answer := _only_answer(gaps, sight, dictionary):
        return Choice(Move("guess", answer), "Only one answer that I know fits the board.")
    letters = [letter for letter in untried if letter in LATIN]
    if not gaps or not letters:
        return _by_frequency(untried, "No word that I know fits, so I try a much used letter.")

    gap = max(gaps, key=lambda each: _share(each, _likeliest(each, letters)))
    letter = _likeliest(gap, letters)
    return Choice(Move("letter", letter), _reason(gap, letter, level))


def _by_frequency(untried: Sequence[str], why: str) -> Choice:
    def rarity(key: str) -> tuple[bool, int]:
        return key not in _RANK, _RANK.get(key_of(key, strict=False), len(_RANK))

    return Choice(Move("letter", min(untried, key=rarity)), why)


def _gaps(sight: Sight, dictionary: Dictionary, *, common_only: bool) -> list[_Gap]:
    """Each unfinished word on the board that some known word fits."""
    blanks, strict = sight.board["blanks"], sight.settings["accents"] == "strict"
    keys = [key_of(char, strict=strict) for char in blanks]
    gaps = []
    for places in _word_places(blanks):
        pattern = [keys[place] for place in places]
        shelf = shelves(dictionary).get(len(places))
        if shelf is None or BLANK not in pattern:
            continue
        words = shelf.fitting(pattern, sight.board["guessed"])
        if len(places) == len(blanks):
            words &= ~shelf.among(sight.board["wrong_words"])
        if common_only:
            words &= shelf.common
        if words:
            gaps.append(_Gap(places, shelf, words))
    return gaps


def _word_places(blanks: Sequence[str]) -> list[list[int]]:
    runs = groupby(range(len(blanks)), lambda at: blanks[at] == BLANK or is_letter(blanks[at]))
    return [list(places) for in_word, places in runs if in_word]


def _only_answer(gaps: Sequence[_Gap], sight: Sight, dictionary: Dictionary) -> str | None:
    """The board filled in, if there is just one way to do that and the bot may say it."""
    board = sight.board
    filled = list(board["blanks"])
    for gap in gaps:
        if gap.words.bit_count() > 1:
            return None
        [word] = gap.shelf.spell(gap.words)
        for place, letter in zip(gap.places, word, strict=True):
            if filled[place] == BLANK:
                filled[place] = letter
    if BLANK in filled:
        return None
    answer = "".join(filled)
    spelled = spelling(answer, strict=sight.settings["accents"] == "strict")
    words = ["".join(filled[place] for place in places) for places in _word_places(filled)]
    if spelled in board["wrong_words"] or any(map(is_unsuitable, [answer, *words])):
        return None
    # A room may keep quiet about a wrong guess that is not in the dictionary. It could have been
    # this very answer, which would then be refused on every turn.
    unheard = board["strikes"] > len(board["misses"]) + len(board["wrong_words"])
    return None if unheard and answer.lower() not in dictionary else answer


def _likeliest(gap: _Gap, letters: Sequence[str]) -> str:
    return max(letters, key=lambda letter: (_share(gap, letter), -_RANK[letter]))


def _share(gap: _Gap, letter: str) -> float:
    return (gap.words & gap.shelf.having[letter]).bit_count() / gap.words.bit_count()


def _reason(gap: _Gap, letter: str, level: Level) -> str:
    total, having = gap.words.bit_count(), (gap.words & gap.shelf.having[letter]).bit_count()
    kind = "everyday word" if level == "medium" else "word"
    if total == 1:
        return f"One {kind} fits, and {letter} is in it."
    return f"{total:,} {kind}s fit, and {letter} is in {having:,} of them."

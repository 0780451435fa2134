"""The computer's Hangman strategies."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from random import Random

from game.bots.candidates import BLANK, Shelf, shelves
from game.bots.lookahead import best_letter, by_likelihood
from game.bots.strategy import Choice, Level, Sight
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.filter import is_rude, is_unsuitable
from game.words.letters import LATIN, characters, is_letter, key_of, spelling

# Roughly from most to least used. An accented letter is a key only if the word list has it.
_BY_FREQUENCY = (
    "eariotnslcudépmhgbfyäüöáíóèñwkvxzjq",
    "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъ",
    "αοιετσνηρυπκμλάίόέήωδγύχθώφβξζψ",
)


@dataclass(frozen=True)
class _Gap:
    """An unfinished word on the board, and the known words that fit it."""

    places: list[int]
    shelf: Shelf
    words: int

    def count(self, letter: str) -> int:
        return (self.words & self.shelf.having[letter]).bit_count()

    def share(self, letter: str) -> float:
        return self.count(letter) / self.words.bit_count()


def prepare(dictionary: Dictionary) -> None:
    """Index the dictionary now, so that no move has to."""
    shelves(dictionary)


def choose(level: Level, sight: Sight, dictionary: Dictionary, rng: Random) -> Choice:
    board = sight.board
    untried = [key for key in characters(board["alphabet"]) if key not in board["guessed"]]
    if not untried:
        return Choice(Move("skip"), "Every letter has been tried.")
    if level == "easy":
        return _by_frequency(untried, sight, "I try the most used letters first.")

    gaps = _gaps(sight, dictionary, untried, common_only=level == "medium")
    if not gaps:
        return _by_frequency(untried, sight, "No word that I know fits, so I try a usual letter.")
    if level == "hard" and (answer := _only_answer(gaps, sight, dictionary)):
        return Choice(Move("guess", answer), "Only one answer that I know fits the board.")

    # In a phrase, work on the word that offers the surest letter.
    likeliest = [(gap, by_likelihood(gap.shelf, gap.words, untried)) for gap in gaps]
    gap, letters = max(likeliest, key=lambda pair: pair[0].share(pair[1][0]))
    if level == "medium":
        return Choice(Move("letter", letters[0]), _odds(gap, letters[0], "everyday word") + ".")
    lives = sight.settings["max_strikes"] - board["strikes"]
    letter = best_letter(gap.shelf, gap.words, letters, lives)
    planned = "" if letter == letters[0] else ": not the likeliest letter, but it narrows them best"
    return Choice(Move("letter", letter), f"{_odds(gap, letter, 'word')}{planned}.")


def _by_frequency(untried: Sequence[str], sight: Sight, why: str) -> Choice:
    found = [key for key in sight.board["guessed"] if key not in sight.board["misses"]]

    def rarity(key: str) -> tuple[bool, float]:
        """A list may mix scripts, and a letter that was found shows which one this word is in."""
        for script in _BY_FREQUENCY:
            if key_of(key, strict=False) in script:
                in_use = any(letter in script for letter in found)
                return not in_use, script.index(key) if key in script else inf
        return True, inf

    return Choice(Move("letter", min(untried, key=rarity)), why)


def _gaps(
    sight: Sight, dictionary: Dictionary, untried: Sequence[str], *, common_only: bool
) -> list[_Gap]:
    """Each unfinished word on the board that some known word fits."""
    blanks, strict = sight.board["blanks"], sight.settings["accents"] == "strict"
    keys = [key_of(char, strict=strict) for char in blanks]
    ruled_out = [letter for letter in LATIN if letter not in untried]
    gaps = []
    for places in _word_places(blanks):
        pattern = [keys[place] for place in places]
        shelf = shelves(dictionary).get(len(places))
        if shelf is None or BLANK not in pattern:
            continue
        words = shelf.fitting(pattern, ruled_out)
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
    if spelled in board["wrong_words"] or is_rude(answer) or any(map(is_unsuitable, words)):
        return None
    # A room may keep quiet about a wrong guess that is not in the dictionary. It could have been
    # this very answer, which would then be refused on every turn.
    unheard = board["strikes"] > len(board["misses"]) + len(board["wrong_words"])
    return None if unheard and answer.lower() not in dictionary else answer


def _odds(gap: _Gap, letter: str, noun: str) -> str:
    total, having = gap.words.bit_count(), gap.count(letter)
    if total == 1:
        return f"One {noun} fits, and {letter} is in it"
    if having == total:
        return f"{total:,} {noun}s fit, and {letter} is in every one"
    return f"{total:,} {noun}s fit, and {letter} is in {having:,} of them"

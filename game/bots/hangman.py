"""The computer's Hangman strategies."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from random import Random

from game.bots.candidates import BLANK, Shelf, shelf_of
from game.bots.lookahead import best_letter, by_likelihood
from game.bots.strategy import Choice, Level, Sight
from game.phrases import Phrase, counted, phrase
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.filter import is_rude, is_unsuitable
from game.words.languages import AUTO, language_of, spelling_of
from game.words.letters import LATIN, Spelling, characters, is_letter

# Roughly from most to least used. An accented letter is a key only if the word list has it.
_BY_FREQUENCY = (
    "eariotnslcudépmhgbfyäüöáíóèñwkvxzjq",
    "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъ",
    "αοιετσνηρυπκμλάίόέήωδγύχθώφβξζψ",
    "ויהמרלבתנשאעחכדקפסצגטז",
    "اليمروتنةبعدسقحكفهجطشصخضزثءذغى",
    "रनकसतमलपयदवजहबगशटचडखअधभआषउणफइथ",
    "ㅇㅏㄴㄱㅣㄹㅅㅈㅓㅗㅁㅜㅂㅡㄷㅎㅐㅕㅊㅔㅌㅍㅘㅛㅋㅆㅠㅝㅑㄲ",
    "いつんとしるくすかりたられてあはこふまきけおえなうやめにちさ",
)
_ANY_LANGUAGE = Spelling()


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


def choose(level: Level, sight: Sight, dictionary: Dictionary, rng: Random) -> Choice:
    board = sight.board
    untried = [key for key in characters(board["alphabet"]) if key not in board["guessed"]]
    if not untried:
        return Choice(Move("skip"), phrase("Every letter has been tried."))
    if level == "easy":
        return _by_frequency(untried, sight, phrase("I try the most used letters first."))

    gaps = _gaps(sight, dictionary, untried, common_only=level == "medium")
    if not gaps:
        why = phrase("No word that I know fits, so I try a usual letter.")
        return _by_frequency(untried, sight, why)
    if level == "hard" and (answer := _only_answer(gaps, sight, dictionary)):
        return Choice(Move("guess", answer), phrase("Only one answer that I know fits the board."))

    # In a phrase, work on the word that offers the surest letter.
    likeliest = [(gap, by_likelihood(gap.shelf, gap.words, untried)) for gap in gaps]
    gap, letters = max(likeliest, key=lambda pair: pair[0].share(pair[1][0]))
    if level == "medium":
        return Choice(Move("letter", letters[0]), _everyday_odds(gap, letters[0]))
    lives = sight.settings["max_strikes"] - board["strikes"]
    letter = best_letter(gap.shelf, gap.words, letters, lives)
    why = _odds(gap, letter) if letter == letters[0] else _plan(gap, letter)
    return Choice(Move("letter", letter), why)


def _by_frequency(untried: Sequence[str], sight: Sight, why: Phrase) -> Choice:
    found = [key for key in sight.board["guessed"] if key not in sight.board["misses"]]

    def rarity(key: str) -> tuple[bool, float]:
        """A list may mix scripts, and a letter that was found shows which one this word is in."""
        for script in _BY_FREQUENCY:
            if _ANY_LANGUAGE.key(key) in script:
                in_use = any(_ANY_LANGUAGE.key(letter) in script for letter in found)
                return not in_use, script.index(key) if key in script else inf
        return True, inf

    return Choice(Move("letter", min(untried, key=rarity)), why)


def _gaps(
    sight: Sight, dictionary: Dictionary, untried: Sequence[str], *, common_only: bool
) -> list[_Gap]:
    """Each unfinished word on the board that some known word fits."""
    language = language_of(sight.board.get("language"))
    if language and language.tag != "en":
        return []  # the dictionary is English
    blanks = sight.board["blanks"]
    keys = list(map(_spelling(sight).key, blanks))
    ruled_out = [letter for letter in LATIN if letter not in untried]
    gaps = []
    for places in _word_places(blanks):
        pattern = [keys[place] for place in places]
        shelf = shelf_of(dictionary, len(places))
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
    compared = _spelling(sight).compared
    tried = compared(answer) in map(compared, board["wrong_words"])
    words = ["".join(filled[place] for place in places) for places in _word_places(filled)]
    if tried or is_rude(answer) or any(map(is_unsuitable, words)):
        return None
    # A room may keep quiet about a wrong guess that is not in the dictionary. It could have been
    # this very answer, which would then be refused on every turn.
    unheard = board["strikes"] > len(board["misses"]) + len(board["wrong_words"])
    return None if unheard and answer.lower() not in dictionary else answer


def _spelling(sight: Sight) -> Spelling:
    settings = sight.settings
    return spelling_of(settings.get("language", AUTO), strict=settings["accents"] == "strict")


def _odds(gap: _Gap, letter: str) -> Phrase:
    total, having = gap.words.bit_count(), gap.count(letter)
    if having == total:
        return counted(
            "One word fits, and {letter} is in it.",
            "{count} words fit, and {letter} is in every one.",
            total,
            letter=letter,
        )
    return counted(
        "{count} word fits, and {letter} is in {having} of them.",
        "{count} words fit, and {letter} is in {having} of them.",
        total,
        letter=letter,
        having=having,
    )


def _everyday_odds(gap: _Gap, letter: str) -> Phrase:
    total, having = gap.words.bit_count(), gap.count(letter)
    if having == total:
        return counted(
            "One everyday word fits, and {letter} is in it.",
            "{count} everyday words fit, and {letter} is in every one.",
            total,
            letter=letter,
        )
    return counted(
        "{count} everyday word fits, and {letter} is in {having} of them.",
        "{count} everyday words fit, and {letter} is in {having} of them.",
        total,
        letter=letter,
        having=having,
    )


def _plan(gap: _Gap, letter: str) -> Phrase:
    return counted(
        "{count} word fits. {letter} is not the likeliest letter, but it narrows them best.",
        "{count} words fit. {letter} is not the likeliest letter, but it narrows them best.",
        gap.words.bit_count(),
        letter=letter,
    )

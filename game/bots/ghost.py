"""The computer's turn in Ghost: whether to add a letter, challenge, bluff or answer."""

from dataclasses import replace
from random import Random

from game.bots.ghost_letters import PLANS, Turn, give_in
from game.bots.strategy import Choice, Level, Sight
from game.phrases import phrase
from game.rules.ghost_prefixes import layers
from game.rules.ghost_spelling import SPELLINGS
from game.rules.moves import Move
from game.words.dictionary import Dictionary
from game.words.filter import is_rude

# The chance of a challenge when only rare words fit, and when none does.
_SUSPICION = {"easy": (0.5, 0.5), "medium": (0.2, 0.8), "hard": (0.0, 1.0)}
_PLAUSIBLE_RUNS = (4, 3, 2)  # a bluff is the better, the more of its new end is in a common word


def prepare(dictionary: Dictionary) -> None:
    """Build plain Ghost's tables now, so that no move has to. Superghost's waits to be needed."""
    layers(dictionary)
    layers(dictionary.common)


def choose(level: Level, sight: Sight, dictionary: Dictionary, rng: Random) -> Choice | None:
    ends = sight.settings.get("ends", "right")
    spelling = SPELLINGS[ends](dictionary, sight.settings["min_length"])
    turn = Turn(spelling, sight.board["fragment"], max(sight.sides, 2), rng)
    if sight.board.get("challenge"):
        return _answer(turn)
    if sight.board.get("may_challenge") and _doubts(level, turn):
        return Choice(Move("challenge"), phrase("I cannot think of any word that fits."))
    may_bluff = sight.settings.get("challenges") and level != "easy"
    if turn.is_trapped:
        choice: Choice | None = _bluff(turn) if may_bluff else give_in(turn)
    else:
        choice = PLANS[ends][level](turn)
    if not choice:
        sight.in_background(spelling.solve)
    elif may_bluff:
        # A reason given only for honest letters would give the bluffs away.
        return replace(choice, why=phrase("I may have a word in mind, or I may be bluffing."))
    return choice


def _doubts(level: Level, turn: Turn) -> bool:
    if turn.spelling.common.fits(turn.fragment):
        return False
    if_rare, if_none = _SUSPICION[level]
    return turn.rng.random() < (if_rare if turn.spelling.fits(turn.fragment) else if_none)


def _answer(turn: Turn) -> Choice:
    spelling, fragment = turn.spelling, turn.fragment
    # A word that is unfit to show still wins, and the rules keep it hidden.
    if word := spelling.example(fragment) or next(iter(spelling.words(fragment)), None):
        return Choice(Move("guess", word), phrase("That was no bluff."))
    return Choice(Move("skip"), phrase("You caught me: I have no word."))


def _bluff(turn: Turn) -> Choice:
    spelling, common = turn.spelling, turn.spelling.dictionary.common

    def plausibility(step: str) -> int:
        at_end = step.startswith(turn.fragment)
        runs = (step[-size:] if at_end else step[:size] for size in _PLAUSIBLE_RUNS)
        return sum(map(common.has_infix, runs))

    steps = spelling.steps(turn.fragment)
    bluffs = turn.narrow(steps, lambda step: not spelling.is_word(step) and not is_rude(step))
    turn.rng.shuffle(bluffs)
    return turn.play(max(bluffs, key=plausibility), phrase("I am bluffing."))

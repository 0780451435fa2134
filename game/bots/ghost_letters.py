"""Which letter each level adds, in Ghost and in Superghost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from random import Random

from game.bots.strategy import Choice, Level
from game.phrases import Phrase, phrase
from game.rules.ghost_prefixes import Position
from game.rules.ghost_solver import surviving_steps, winning_word
from game.rules.ghost_spelling import Spelling, Test, move_to
from game.words.dictionary import Dictionary
from game.words.filter import is_unsuitable

_FEW_WORDS = 20  # few enough for the plain search within a move
_DEFENCES_TRIED = 10  # in a lost Superghost position; all 52 would take 30 ms
_OVERSIGHT = 0.6  # how often easy finishes a common word when it need not


@dataclass(frozen=True)
class Turn:
    spelling: Spelling
    fragment: str
    sides: int
    rng: Random

    @cached_property
    def safe(self) -> list[str]:
        return self.spelling.safe_steps(self.fragment)

    @cached_property
    def everyday(self) -> list[str]:
        """The safe steps towards common words. Trying these first spares the whole dictionary."""
        steps = self.spelling.common.fitting_steps(self.fragment)
        return [step for step in steps if not self.spelling.is_word(step)]

    @property
    def is_trapped(self) -> bool:
        return not (self.everyday or self.safe)

    def narrow(self, steps: list[str], *wishes: Test) -> list[str]:
        """The best of these steps, granting in order each wish that can be granted.

        The first wish is always to be fit for a classroom.
        """
        for wish in (lambda step: not is_unsuitable(step), *wishes):
            steps = list(filter(wish, steps)) or steps
        return list(steps)

    def pick(
        self, steps: list[str], word_for: Callable[[str], str | None]
    ) -> tuple[str, str | None]:
        """A random step and its word. Steps with common words, then with any, come first."""
        steps = self.narrow(steps)
        self.rng.shuffle(steps)
        steps.sort(key=self.spelling.common.fits, reverse=True)
        return next(((step, word) for step in steps if (word := word_for(step))), (steps[0], None))

    def ends_on_others(self, word: str) -> bool:
        return (len(word) - len(self.fragment) - 1) % self.sides != 0

    def word_for_others(self, step: str) -> str | None:
        return self.spelling.target(step, self.ends_on_others)

    def position(self, known: Spelling) -> Position:
        return Position(known.dictionary, self.fragment, known.min_length, self.sides)

    def play(self, step: str, why: Phrase, word: str | None = None) -> Choice:
        if word:
            why = phrase("{reason} Think of {word}.", reason=why, word=word)
        return Choice(move_to(self.fragment, step), why)


def give_in(turn: Turn) -> Choice:
    spelling = turn.spelling
    fitting = spelling.fitting_steps(turn.fragment)
    steps = turn.narrow(
        spelling.steps(turn.fragment), fitting.__contains__, spelling.common.is_word
    )
    step = turn.rng.choice(steps)
    if spelling.is_word(step):
        return turn.play(step, phrase("I am trapped: every letter that fits completes a word."))
    return turn.play(step, phrase("I am trapped: no letter is safe here."))


def _follow_common_words(turn: Turn) -> Choice:
    """Easy keeps to the beaten track, where a beginner knows the words, and never looks ahead."""
    common = turn.spelling.common
    finished = [
        step
        for step in common.fitting_steps(turn.fragment)
        if common.is_word(step) and not is_unsuitable(step)
    ]
    step, word = _familiar_step(turn)
    if finished and (not word or turn.rng.random() < _OVERSIGHT):
        return turn.play(turn.rng.choice(finished), phrase("Oops! I did not see that word coming."))
    if not word:
        return _play_safe(turn)
    why = phrase("I am thinking of {word}, and have no plan to trap you.", word=word)
    return turn.play(step, why)


def _familiar_step(turn: Turn) -> tuple[str, str | None]:
    """A step and a common word for it, most likely on the way to a word that easy would finish."""
    spelling = turn.spelling
    stems, familiarity = _stems(spelling)

    def pull(step: str) -> int:
        if not turn.fragment:  # any usual letter, so that rounds differ
            return len(spelling.dictionary.common.span(step))
        traps = (word for word in stems.words(step) if not turn.ends_on_others(word))
        return sum(familiarity[word] for word in traps) ** 2

    weights = {step: 1 + pull(step) for step in turn.everyday if not is_unsuitable(step)}
    while weights:
        [step] = turn.rng.choices(list(weights), list(weights.values()))
        if word := spelling.common_target(step):
            return step, word
        del weights[step]
    return "", None


@lru_cache(maxsize=16)
def _stems(spelling: Spelling) -> tuple[Spelling, dict[str, int]]:
    """Common words that play can reach, and how well known each is: by how many grow from it."""
    common = spelling.dictionary.common
    familiarity = {
        word: len(common.span(word)) ** 2
        for word, following in pairwise(common)
        if following.startswith(word)
        and len(word) >= spelling.min_length
        and not any(
            word[:end] in spelling.dictionary for end in range(spelling.min_length, len(word))
        )
    }
    return replace(spelling, dictionary=Dictionary(familiarity)), familiarity


def _play_safe(turn: Turn) -> Choice:
    step, word = turn.pick(turn.safe, turn.spelling.example)
    return turn.play(
        step, phrase("This letter is safe for now, and I have no plan beyond it."), word
    )


def _plan_with_common_words(turn: Turn) -> Choice:
    common = turn.spelling.common
    position = turn.position(common)
    # The plan knows nothing of rare words, and one of its steps may complete one.
    if winning := position.winning_steps():
        return _head_for_a_common_word(turn, [step for step in winning if step in turn.everyday])
    if steps := [step for step in position.longest_defence()[0] if step in turn.everyday]:
        step, _ = turn.pick(steps, common.example)
        return turn.play(step, phrase("Everyday words look bad for me, so I am playing for time."))
    return _play_safe(turn)


def _count_with_common_words(turn: Turn) -> Choice:
    searched = _search_if_few(turn, turn.spelling.common)
    steps = [step for step in searched if step in turn.everyday]
    return _head_for_a_common_word(turn, steps or turn.everyday)


def _head_for_a_common_word(turn: Turn, steps: list[str]) -> Choice:
    if not steps:
        return _play_safe(turn)
    step, word = turn.pick(
        steps, lambda step: turn.spelling.common_target(step, turn.ends_on_others)
    )
    if not word:
        return turn.play(step, phrase("Everyday words look bad for me, so I am playing for time."))
    why = phrase("Among everyday words, this can leave the last letter to someone else.")
    return turn.play(step, why, word)


def _play_perfectly(turn: Turn) -> Choice:
    position = turn.position(turn.spelling)
    if winning := position.winning_steps():
        return _win(turn, winning)
    steps, length = position.longest_defence()
    if turn.sides > 2:
        why = phrase(
            "Together you can trap me at letter {number}, so I am taking the longest way.",
            number=length,
        )
    else:
        why = phrase(
            "With best play you can trap me at letter {number}, so I am taking the longest way.",
            number=length,
        )
    return turn.play(turn.pick(steps, turn.spelling.example)[0], why)


def _play_both_ends_perfectly(turn: Turn) -> Choice | None:
    spelling = turn.spelling
    if turn.sides > 2:
        return _play_both_ends_in_a_crowd(turn)
    if not spelling.is_solved:
        return None
    if winning := spelling.winning_steps(turn.fragment):
        return _win(turn, winning)

    def ease(step: str) -> tuple[int, int]:
        replies = spelling.winning_steps(step)
        return sum(map(spelling.common.fits, replies)), len(replies)

    steps = turn.narrow(turn.safe)
    step = min(turn.rng.sample(steps, min(len(steps), _DEFENCES_TRIED)), key=ease)
    return turn.play(step, phrase("With best play you can trap me, so I am making it hard to see."))


def _play_both_ends_in_a_crowd(turn: Turn) -> Choice:
    well_trodden = len(turn.spelling.common.words(turn.fragment)) > _FEW_WORDS
    if not well_trodden and (winning := _search_if_few(turn, turn.spelling)):
        return _win(turn, winning)
    step, word = turn.pick((well_trodden and turn.everyday) or turn.safe, turn.word_for_others)
    if not word:
        return _play_safe(turn)
    return turn.play(step, phrase("This can leave the last letter to someone else."), word)


def _search_if_few(turn: Turn, known: Spelling) -> list[str]:
    words = known.words(turn.fragment)
    if len(words) > _FEW_WORDS:
        return []
    return surviving_steps(replace(known, dictionary=Dictionary(words)), turn.fragment, turn.sides)


def _win(turn: Turn, winning: list[str]) -> Choice:
    if turn.sides > 2:
        step, word = turn.pick(winning, turn.word_for_others)
        why = phrase("After this letter, even all of you together cannot trap me.")
    else:
        step, word = turn.pick(winning, lambda step: winning_word(turn.spelling, step))
        why = phrase("Whatever you add now, I can leave the last letter to you.")
    return turn.play(step, why, word)


# By the setting `ends`. A plan is asked only when some step is safe.
PLANS: Mapping[str, Mapping[Level, Callable[[Turn], Choice | None]]] = {
    "right": {
        "easy": _follow_common_words,
        "medium": _plan_with_common_words,
        "hard": _play_perfectly,
    },
    "both": {
        "easy": _follow_common_words,
        "medium": _count_with_common_words,
        "hard": _play_both_ends_perfectly,
    },
}

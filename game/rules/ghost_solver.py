"""Perfect play in Ghost and Superghost: what it means, and an account of it for people.

`can_survive` is the whole idea. `ghost_prefixes.py` and `ghost_infixes.py` give the same answers
quickly enough for a whole dictionary.
"""

from collections.abc import Callable
from functools import cache

from game.rules.ghost_prefixes import Position
from game.rules.ghost_spelling import SPELLINGS, Spelling, move_to
from game.words.dictionary import Dictionary


def surviving_steps(spelling: Spelling, fragment: str, sides: int = 2) -> list[str]:
    """The steps after which the others, even together, cannot make the side to move lose."""

    @cache
    def can_survive(step: str) -> bool:
        outcomes = map(can_survive, spelling.safe_steps(step))
        our_turn = (len(step) - len(fragment)) % sides == 0
        return any(outcomes) if our_turn else all(outcomes)

    return list(filter(can_survive, spelling.safe_steps(fragment)))


def winning_word(spelling: Spelling, step: str) -> str | None:
    """The word that a winning step leans on: its maker can spell it and never let the win go."""

    def is_theirs(made: str) -> bool:
        return (len(made) - len(step)) % 2 == 1

    return spelling.target(
        step, is_theirs, via=lambda made: is_theirs(made) or not spelling.winning_steps(made)
    )


def explain(
    dictionary: Dictionary, fragment: str, min_length: int, ends: str = "right"
) -> list[str]:
    """An account of a two-sided position, as lines to print."""
    return _ACCOUNTS[ends](SPELLINGS[ends](dictionary, min_length), fragment).lines()


class _Account:
    no_word = 'No word starts with "{}"'
    fits_none = "it starts no word"

    def __init__(self, spelling: Spelling, fragment: str) -> None:
        spelling.solve()
        self.spelling, self.fragment = spelling, fragment
        self.winning = [] if spelling.is_word(fragment) else spelling.winning_steps(fragment)

    def lines(self) -> list[str]:
        if self.spelling.is_word(self.fragment):
            lines = [f'"{self.fragment}" is already a word: whoever completed it has lost.']
        elif not self.spelling.fits(self.fragment):
            lines = [f"{self.no_word.format(self.fragment)}: whoever played it has lost."]
        else:
            lines = self._each_step()
        return [*lines, f"winning letters: {' '.join(map(self.name, self.winning)) or 'none'}"]

    def name(self, step: str) -> str:
        return step[-1]

    def verdict(self, step: str) -> str:
        last = self._play_out(step)
        word = self.spelling.target(last) or self.spelling.example(step)
        outcome = "wins " if step in self.winning else "loses"
        return f"{outcome}  at letter {len(last) + 1}" + (f", as in {word}" if word else "")

    def _each_step(self) -> list[str]:
        where = f'After "{self.fragment}"' if self.fragment else "From the start"
        length = self.spelling.min_length
        lines = [f"{where}, with words of {length} or more letters and best play by two sides:"]
        playable = self.spelling.fitting_steps(self.fragment)
        for step in playable:
            completes = self.spelling.is_word(step)
            verdict = "loses  at once: it completes a word" if completes else self.verdict(step)
            lines.append(f"  {self.name(step)}  {verdict}")
        if len(playable) < len(self.spelling.steps(self.fragment)):
            lines.append(
                f"Any {'other ' if playable else ''}letter loses at once: {self.fits_none}."
            )
        return lines

    def _play_out(self, fragment: str) -> str:
        """The last safe fragment of a round in which the winner hurries and the loser holds out."""
        while best := self._best_steps(fragment):
            fragment = max(best, key=self.spelling.common.fits)
        return fragment

    def _best_steps(self, fragment: str) -> list[str]:
        def defence(at: str) -> tuple[list[str], int]:
            position = Position(self.spelling.dictionary, at, self.spelling.min_length)
            return position.longest_defence()

        ends = {step: defence(step)[1] for step in self.spelling.winning_steps(fragment)}
        soonest = [step for step in ends if ends[step] == min(ends.values())]
        return soonest or defence(fragment)[0]


class _SuperAccount(_Account):
    """Its table knows who wins, but not how soon."""

    no_word = 'No word contains "{}"'
    fits_none = "it is in no word"

    def name(self, step: str) -> str:
        move = move_to(self.fragment, step)
        if not self.fragment:
            return move.text
        return f"{move.text}-" if move.detail else f"-{move.text}"

    def verdict(self, step: str) -> str:
        if step in self.winning:
            verdict, word = "wins", winning_word(self.spelling, step)
        else:
            reply = max(self.spelling.winning_steps(step), key=self.spelling.common.fits)
            verdict, word = f"loses  to {reply}", winning_word(self.spelling, reply)
        return verdict + (f", as in {word}" if word else "")


_ACCOUNTS: dict[str, Callable[[Spelling, str], _Account]] = {
    "right": _Account,
    "both": _SuperAccount,
}

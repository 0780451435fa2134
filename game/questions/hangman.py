"""`hangman`: blanks to fill, a letter at a time or all at once."""

from dataclasses import dataclass, field
from typing import Self

from game.learning.attempts import PUZZLE, Verdict
from game.phrases import phrase
from game.questions.language import check_guess, check_whole_word
from game.questions.material import Material
from game.questions.puzzle import Puzzle, PuzzleView
from game.questions.question import Prompt, Question, already_tried
from game.refusals import RefusalError
from game.words.entries import Entry
from game.words.letters import characters


class BlanksView(PuzzleView):
    alphabet: str


@dataclass
class Blanks(Question):
    takes = ("letter", "guess", "skip")

    puzzle: Puzzle = field(default_factory=Puzzle)
    found: int = 0  # the blanks that the last move filled
    key: str = "hangman"

    @classmethod
    def pose(cls, entry: Entry, material: Material) -> Self:
        keys = material.keys
        puzzle = keys.language.puzzle(entry, material.clue(entry), keys.letters, material.settings)
        return cls(entry, Prompt("hangman", puzzle.clue, **puzzle.media()), puzzle=puzzle)

    @property
    def recorded_as(self) -> str:
        return self.prompt.kind if self.puzzle.has_cue else PUZZLE

    def key_for(self, letter: str, material: Material) -> str:
        # A key stays as it is, since a stored round may have keys that no new one would.
        if letter in characters(self.puzzle.keys):
            return letter
        known = material.keys.letters + self.puzzle.keys
        return material.keys.language.key_for(letter, known, material.settings)

    def check(self, kind: str, text: str, material: Material) -> None:
        super().check(kind, text, material)
        if kind == "letter" and text in self.puzzle.guessed:
            said = phrase("{letter} has been tried already.", letter=text)
            raise RefusalError("already_guessed", said)
        if kind == "guess":
            check_guess(text)
            check_whole_word(text, self.puzzle)
            if self.strikes and material.judge.compared(text) in self.puzzle.tried_words:
                raise already_tried()

    def play(self, kind: str, text: str, material: Material) -> Question:
        if kind != "letter":
            return super().play(kind, text, material)
        self.puzzle.guessed.append(text)
        if not (found := self.puzzle.hidden(text)):
            self.puzzle.misses.append(text)
        # With no clue, letters are the only way in.
        self._fill(found, "letters" if self.puzzle.has_cue else None, material)
        return self

    def judge(self, text: str, material: Material) -> Verdict:
        return material.judge.verdict(text, self.entry, synonyms=self.puzzle.has_cue)

    def take_answer(self, text: str, material: Material) -> None:
        if self.verdict == "right":
            self._fill(self.puzzle.hidden(), None, material)
            return
        self.note_wrong(text)
        if material.judge.solves(text, self.entry, synonyms=self.puzzle.has_cue):
            self._fill(self.puzzle.hidden(), "slip", material)
        else:
            self.puzzle.tried_words.append(material.judge.compared(text))
            self.puzzle.shown_words.append(text)  # nobody else sees this board
            self._fill([], None, material)

    def board(self) -> BlanksView:
        return {**self.puzzle.view(), "alphabet": self.puzzle.keys}

    def _fill(self, slots: list[int], help: str | None, material: Material) -> None:
        self.puzzle.reveal(slots)
        self.found = len(slots)
        self.puzzle.strikes = self.strikes = self.strikes + (not slots)
        self.help = self.help or help or (None if slots else "strikes")
        self.is_solved = not self.puzzle.hidden()
        self.is_over = self.is_solved or self.strikes >= material.settings["max_strikes"]
        if material.gives_help and not slots:
            self.give_hint(material)

"""Hangman as friends play it: they take turns to set the word for the others."""

from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Self

from game.payloads import Payload, notice
from game.phrases import Phrase, phrase, player
from game.questions.language import ListLanguage
from game.questions.puzzle import Puzzle
from game.refusals import RefusalError, invalid
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.hangman import PLAYERS, Hangman, HangmanView
from game.rules.moves import Move, MoveFields, Text
from game.rules.setting import Settings
from game.rules.sides import Mover, Side
from game.words.entries import LONGEST_CLUE, Entry, UnplayableError, make_entry
from game.words.filter import is_rude
from game.words.judge import Judge
from game.words.languages import AUTO
from game.words.letters import LATIN, spelling
from game.words.text import tidy

POINTS_BY_STRIKE = 10
TURNS_TO_SET_A_WORD = 3


class SetWordFields(MoveFields):
    word: Text
    clue: Text | None = None

    def move(self, kind: str) -> Move:
        return Move(kind, self.word, tidy(self.clue or ""))


class SetterView(HangmanView):
    setter: str | int | None
    setting: bool


@dataclass
class SetterHangman(Hangman):
    moves = MappingProxyType({**Hangman.moves, "set_word": SetWordFields})
    fewest_sides = 2
    fewest_people = 2

    setter: str | None = None
    queue: list[str] = field(default_factory=list)  # of the people, by who is next to set
    key: str = "hangman-setter"

    @classmethod
    def check_settings(cls, settings: Settings, *, class_room: bool) -> None:
        if class_room or settings["mode"] != "turns":
            said = phrase("Players can set the words only in a friends' room that takes turns.")
            raise invalid("wordlist", said)
        if settings["teams"]:
            raise invalid("teams", phrase("There can be no teams when players set the words."))
        if settings["rounds"] is None:
            raise invalid("rounds", phrase("Choose how many words the players will set."))

    @classmethod
    def begin(cls, context: Context) -> Self:
        return cls([], context.settings["rounds"], LATIN, Puzzle())

    @property
    def is_setting(self) -> bool:
        return not self.puzzle.slots

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind != "set_word":
            return super().read_move(move, settings)
        try:
            word = make_entry(move.text).word
        except UnplayableError as error:
            raise invalid("word", error.phrase) from None
        if is_rude(word) or is_rude(spelling(word, strict=True)):
            raise invalid("word", phrase("Please choose a kinder word."))
        if len(move.detail) > LONGEST_CLUE:
            said = phrase("The clue is longer than {limit} characters.", limit=LONGEST_CLUE)
            raise invalid("clue", said)
        if is_rude(move.detail):
            raise invalid("clue", phrase("Please write a kinder clue."))
        return Move(move.kind, word, move.detail)

    def check_move(self, move: Move, context: Context) -> None:
        if self.is_setting and move.kind not in ("set_word", "skip"):
            raise RefusalError("wrong_phase", phrase("It is your turn to set the word."))
        if not self.is_setting and move.kind == "set_word":
            raise RefusalError("wrong_phase", phrase("This round has its word already."))
        super().check_move(move, context)

    def may_move(self, side: Side) -> bool:
        """Anyone who could set keeps the board from waiting for a setter who is away."""
        return side.client_id in self.queue if self.is_setting else side.client_id != self.setter

    def turn_factor(self) -> float:
        return TURNS_TO_SET_A_WORD if self.is_setting else 1

    def start_round(self, context: Context) -> Opening:
        self.puzzle, self.alphabet = Puzzle(), LATIN
        return Opening(*self._call_setter(context))

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        if not self.is_setting:
            return super().play(move, mover, context)
        if move.kind == "skip":
            return self._pass_on(self._skip(mover).payloads, context)
        self.language, self.alphabet = ListLanguage.of(
            [move.text], context.settings, context.dictionary
        )
        if context.settings["language"] == AUTO:
            self.language = replace(self.language, tag=None)  # guessed from one word, it is a hint
        about = self._pose(Entry(move.text, move.detail or None), context)
        said = phrase("{side} set the word: {about}", side=mover.side.name, about=about)
        return Outcome([notice("word_set", said, self.setter)])

    def pass_turn(self, side: Side, context: Context) -> Outcome:
        return self._pass_on([], context) if self.is_setting else Outcome([])

    def side_left(self, context: Context) -> Outcome | None:
        if self.is_setting and self._setters_side(context) is None:
            return self._pass_on([], context)
        return None

    def is_over(self, context: Context) -> bool:
        return self.solved + len(self.unsolved) >= self.rounds

    def view(self, context: Context) -> SetterView:
        return {**super().view(context), "setter": self.setter, "setting": self.is_setting}

    def missed(self) -> list[Entry]:
        return []  # whoever set a word knows it, so none can be replayed

    def _judge(self, context: Context) -> Judge:
        return self.language.judge([self.puzzle.entry], context.settings)

    def _strike(self, mover: Mover, context: Context) -> list[Payload]:
        payloads = super()._strike(mover, context)
        if side := self._setters_side(context):
            payloads.append(side.score(POINTS_BY_STRIKE))
        return payloads

    def _setters_side(self, context: Context) -> Side | None:
        return next((side for side in context.sides if side.client_id == self.setter), None)

    def _pass_on(self, payloads: list[Payload], context: Context) -> Outcome:
        said, side = self._call_setter(context)
        return Outcome([*payloads, notice("setter", said, self.setter)], next_side=side)

    def _call_setter(self, context: Context) -> tuple[Phrase, Side | None]:
        """The person who has waited longest, of those who are here. A latecomer joins the end."""
        seated = [client_id for side in context.sides for client_id in side.members]
        people = [each for each in seated if not context.people[each].bot]
        queue = [each for each in dict.fromkeys(self.queue + people) if each in people]
        self.setter = min(queue, key=lambda each: context.people[each].away_since is not None)
        self.queue = [each for each in queue if each != self.setter] + [self.setter]
        said = phrase("{side} sets the word", side=player(self.setter))
        return said, self._setters_side(context)


def variant(settings: Settings) -> type[Game]:
    return SetterHangman if settings["wordlist"] == PLAYERS else Hangman

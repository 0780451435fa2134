"""Hangman: find the word a letter at a time, on strikes that the whole room shares."""

from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Self

from game.payloads import (
    GuessPayload,
    LetterPayload,
    Payload,
    RoundEndPayload,
    SkipPayload,
    StrikePayload,
)
from game.phrases import Phrase, counted, phrase, translatable
from game.refusals import RefusalError, invalid
from game.reports.model import Attempt, Result
from game.rules.clues import mask_clue
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.moves import LetterFields, Move, MoveFields, WordFields
from game.rules.setting import WORDLIST, Setting, Settings
from game.rules.sides import Mover, Side
from game.words import letters
from game.words.entries import LONGEST_WORD, Entry
from game.words.filter import is_rude

POINTS_BY_LETTER = 10
POINTS_BY_GUESS = 20
MOST_WRONG_WORDS_KEPT = 5  # for each player in a round


class HangmanRoundEnd(RoundEndPayload, kw_only=True):
    word: str
    clue: str | None
    solved: bool


@dataclass
class Puzzle:
    """One round's word, and all that has been tried on it."""

    entry: Entry
    clue: str | None  # as shown during play
    slots: list[tuple[str, str | None]]  # each character, and its key while it is hidden
    guessed: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    tried_words: list[str] = field(default_factory=list)
    shown_words: list[str] = field(default_factory=list)  # those tried that were fit to repeat
    strikes: int = 0
    paid: dict[str, list[int]] = field(default_factory=dict)  # slots that paid each voter
    turns: int = 0  # played so far
    answers: dict[str, Attempt] = field(default_factory=dict)  # of each player who has had a go

    def hidden(self, key: str | None = None) -> list[int]:
        """The slots still blank: all of them, or those of one key."""
        return [at for at, (_, own) in enumerate(self.slots) if own and key in (None, own)]

    def reveal(self, positions: list[int]) -> None:
        for at in positions:
            self.slots[at] = (self.slots[at][0], None)


@dataclass
class Hangman(Game):
    title = translatable("Hangman")
    moves = MappingProxyType({"letter": LetterFields, "guess": WordFields, "skip": MoveFields})
    has_secret = True
    settings = (
        WORDLIST,
        Setting("rounds", translatable("Rounds"), "number", 5, low=1, high=500),
        Setting("max_strikes", translatable("Strikes"), "number", 6, low=1, high=10),
        Setting(
            "accents",
            translatable("Accents"),
            "select",
            "ignore",
            options=(
                ("ignore", translatable("e also fills é")),
                ("strict", translatable("e and é are different")),
            ),
        ),
        Setting("clues", translatable("Show clues"), "switch", True),
    )
    stats = ("letters_found", "words_solved", "strikes", "skips", "timeouts")

    deck: list[Entry]  # the next word is last
    rounds: int
    alphabet: str
    puzzle: Puzzle
    solved: int = 0
    unsolved: list[Entry] = field(default_factory=list)
    key: str = "hangman"

    @classmethod
    def begin(cls, context: Context) -> Self:
        entries, dealt = context.words.entries(), context.words.deal(context.settings["rounds"])
        return cls(
            deck=dealt[::-1],
            rounds=len(dealt),
            alphabet=letters.alphabet((e.word for e in entries), strict=_strict(context.settings)),
            puzzle=Puzzle(Entry(""), None, []),
        )

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind == "letter":
            typed = letters.characters(move.text)
            if len(typed) != 1 or len(move.text) > 4 or not letters.is_letter(typed[0]):
                raise invalid("letter", phrase("Choose a single letter."))
            return Move("letter", letters.key_of(typed[0], strict=_strict(settings)))
        if move.kind == "guess" and not (
            2 <= len(move.text) <= LONGEST_WORD and letters.spelling(move.text, strict=True)
        ):
            raise invalid(
                "word",
                phrase(
                    "A guess must have 2 to {most} characters, and a letter.", most=LONGEST_WORD
                ),
            )
        return move

    def check_move(self, move: Move, context: Context) -> None:
        tried = {"letter": self.puzzle.guessed, "guess": self.puzzle.tried_words}
        if self.choice_of(move, context).text in tried.get(move.kind, ()):
            if move.kind == "letter":
                raise RefusalError(
                    "already_guessed", phrase("{letter} has been tried already.", letter=move.text)
                )
            raise RefusalError("already_guessed", phrase("That word has been tried already."))

    def choice_of(self, move: Move, context: Context) -> Move:
        if move.kind != "guess":
            return move
        strict = _strict(context.settings)
        # casefold, because STRASSE is how Straße is written in capitals.
        answer = letters.spelling(self.puzzle.entry.word, strict=strict).casefold()
        # Bracketed text is shown from the start, so it may be typed with or without brackets.
        in_full = _every_letter(self.puzzle.entry.word, strict=strict)
        if _every_letter(move.text, strict=strict) in (answer, in_full):
            return Move("guess", answer)
        return Move("guess", letters.spelling(move.text, strict=strict).casefold())

    def start_round(self, context: Context) -> Opening:
        entry = self._next_entry(context)
        clue = (
            mask_clue(entry.clue, entry.word) if entry.clue and context.settings["clues"] else None
        )
        self.puzzle = Puzzle(
            entry, clue, letters.slots(entry.word, strict=_strict(context.settings))
        )
        return Opening(
            counted("{count} letter to find", "{count} letters to find", len(self.puzzle.hidden()))
        )

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        if client_id := mover.side.client_id:
            self._note_answer(move, client_id, context)
        self.puzzle.turns += 1
        if move.kind == "skip":
            return self._skip(mover, context)
        filled = self._slots_filled_by(move, context)
        self.puzzle.reveal(filled)
        play = self._play_letter if move.kind == "letter" else self._play_guess
        payloads = [play(move, len(filled), mover, context)]
        if filled:
            payloads += self._pay(move, len(filled), mover)
        else:
            payloads.append(self._strike(mover, context))
        if self.puzzle.hidden() and self.puzzle.strikes < context.settings["max_strikes"]:
            return Outcome(payloads)
        return self._end_round(payloads, mover, context)

    def count_vote(self, move: Move, voter: str, context: Context) -> int:
        self._note_answer(move, voter, context)
        paid = self.puzzle.paid.get(voter, [])
        unpaid = [at for at in self._slots_filled_by(move, context) if at not in paid]
        if unpaid:
            self.puzzle.paid[voter] = paid + unpaid
        return _worth(move, len(unpaid))

    def is_over(self, context: Context) -> bool:
        return not self.deck

    def view(self, context: Context) -> dict[str, Any]:
        puzzle = self.puzzle
        return {
            "rounds": self.rounds,
            "blanks": ["_" if key else char for char, key in puzzle.slots],
            "guessed": puzzle.guessed,
            "misses": puzzle.misses,
            "wrong_words": puzzle.shown_words,
            "strikes": puzzle.strikes,
            "clue": puzzle.clue,
            "alphabet": self.alphabet,
        }

    def leader_wins(self, side: Side, *, unopposed: bool) -> bool:
        return self.solved > len(self.unsolved) if unopposed else side.points > 0

    def missed(self) -> list[Entry]:
        return self.unsolved

    def _next_entry(self, context: Context) -> Entry:
        return self.deck.pop()

    def _note_answer(self, move: Move, client_id: str, context: Context) -> None:
        """Judge a player by their own choice, whatever their team goes on to play."""
        puzzle = self.puzzle
        answer = puzzle.answers.setdefault(
            client_id, Attempt(puzzle.entry.word, "missed", context.now)
        )
        if move.kind != "guess":
            return
        if self._slots_filled_by(move, context):
            if answer.result == "missed":
                answer.result = "helped" if puzzle.turns else "knew"
        elif move.text not in answer.wrong and len(answer.wrong) < MOST_WRONG_WORDS_KEPT:
            answer.wrong.append(move.text)

    def _slots_filled_by(self, move: Move, context: Context) -> list[int]:
        if move.kind == "letter":
            return self.puzzle.hidden(move.text)
        answer = self.choice_of(Move("guess", self.puzzle.entry.word), context)
        return self.puzzle.hidden() if self.choice_of(move, context) == answer else []

    def _skip(self, mover: Mover, context: Context) -> Outcome:
        mover.record("skips")
        said = phrase("{side} skipped their turn", side=mover.side.name)
        return Outcome([SkipPayload(**mover.signature, phrase=said)])

    def _play_letter(self, move: Move, found: int, mover: Mover, context: Context) -> Payload:
        letter = move.text
        self.puzzle.guessed.append(letter)
        if found:
            mover.record("letters_found", found)
            said = self._tell_success(move, found, mover.side)
        else:
            self.puzzle.misses.append(letter)
            said = phrase(
                "{side} guessed {letter}, which isn't in the word",
                side=mover.side.name,
                letter=letter,
            )
        return LetterPayload(**mover.signature, letter=letter, correct=found > 0, phrase=said)

    def _play_guess(self, move: Move, found: int, mover: Mover, context: Context) -> Payload:
        word: str | None = None
        if found:
            word, said = self.puzzle.entry.word, self._tell_success(move, found, mover.side)
        else:
            self.puzzle.tried_words.append(self.choice_of(move, context).text)
            said = phrase("{side} guessed a word and it was wrong", side=mover.side.name)
            if self._fit_to_repeat(move.text, context):
                word = move.text
                self.puzzle.shown_words.append(self.puzzle.tried_words[-1])
                said = phrase(
                    "{side} guessed {word} and it was wrong", side=mover.side.name, word=word
                )
        return GuessPayload(**mover.signature, word=word, correct=found > 0, phrase=said)

    def _tell_success(self, move: Move, found: int, side: Side) -> Phrase:
        facts = {"side": side.name, "points": _worth(move, found)}
        if move.kind == "guess":
            return phrase(
                "{side} guessed the correct word {word} and got {points} points",
                word=self.puzzle.entry.word,
                **facts,
            )
        return counted(
            "{side} guessed {letter} and there was {count} {letter} which yielded {points} points",
            "{side} guessed {letter} and there were {count} {letter}'s"
            " which yielded {points} points",
            found,
            letter=move.text,
            **facts,
        )

    def _fit_to_repeat(self, guess: str, context: Context) -> bool:
        """A class's log may be on the projector, so there only dictionary words get through."""
        return not is_rude(guess) and (
            not context.class_room or guess.lower() in context.dictionary
        )

    def _pay(self, move: Move, slots: int, mover: Mover) -> list[Payload]:
        return [mover.side.score(_worth(move, slots))]

    def _strike(self, mover: Mover, context: Context) -> Payload:
        self.puzzle.strikes += 1
        mover.record("strikes")
        said = phrase(
            "Strike {strikes} of {most}",
            strikes=self.puzzle.strikes,
            most=context.settings["max_strikes"],
        )
        return StrikePayload(
            client_id=mover.side.client_id, strikes=self.puzzle.strikes, phrase=said
        )

    def _end_round(self, payloads: list[Payload], mover: Mover, context: Context) -> Outcome:
        puzzle, solved = self.puzzle, not self.puzzle.hidden()
        if solved:
            self.solved += 1
            mover.record("words_solved")
            if answer := puzzle.answers.get(mover.side.client_id or ""):
                answer.result = self._result_of_solving(answer, context)
        else:
            self.unsolved.append(puzzle.entry)
        ending = HangmanRoundEnd(**self._ending_fields())
        return Outcome([*payloads, ending], ending, asked=puzzle.entry, attempts=puzzle.answers)

    def _result_of_solving(self, answer: Attempt, context: Context) -> Result:
        """For one who is in no team. Alone, nobody else's letters can have helped."""
        unaided = len(context.sides) == 1 and not self.puzzle.strikes
        return "knew" if unaided or answer.result == "knew" else "helped"

    def _ending_fields(self) -> dict[str, Any]:
        entry, solved = self.puzzle.entry, not self.puzzle.hidden()
        said = (
            phrase("Solved! The word was {word}", word=entry.word)
            if solved
            else phrase("Out of strikes. The word was {word}", word=entry.word)
        )
        return {"word": entry.word, "clue": entry.clue, "solved": solved, "phrase": said}


def _strict(settings: Settings) -> bool:
    return bool(settings["accents"] == "strict")


def _worth(move: Move, slots: int) -> int:
    return slots * (POINTS_BY_LETTER if move.kind == "letter" else POINTS_BY_GUESS)


def _every_letter(text: str, *, strict: bool) -> str:
    typed = filter(letters.is_letter, letters.characters(text))
    return "".join(letters.key_of(letter, strict=strict) for letter in typed).casefold()

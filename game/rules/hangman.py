"""Hangman: find the word a letter at a time, on strikes that the whole room shares."""

from dataclasses import dataclass, field, replace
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
from game.questions.language import ListLanguage, check_guess, check_letter, check_whole_word
from game.questions.material import ListKeys
from game.questions.puzzle import Puzzle, PuzzleView
from game.questions.question import already_tried
from game.refusals import RefusalError
from game.rules import hangman_record
from game.rules.context import Context
from game.rules.game import Game, Opening, Outcome
from game.rules.language_settings import LANGUAGE_SETTINGS
from game.rules.moves import LetterFields, Move, MoveFields, WordFields
from game.rules.setting import WORDLIST, Setting, Settings, rounds_in
from game.rules.sides import Mover, Side
from game.words.entries import Entry
from game.words.filter import is_rude
from game.words.judge import Judge
from game.words.letters import characters

PLAYERS = "players"  # in place of a list
POINTS_BY_LETTER = 10
POINTS_BY_GUESS = 20


class HangmanRoundEnd(RoundEndPayload, kw_only=True):
    word: str
    clue: str | None
    note: str | None = None
    also: tuple[str, ...] = ()
    sentence: str | None = None
    picture: str | None = None
    audio: str | None = None
    solved: bool


class HangmanView(PuzzleView):
    rounds: int
    alphabet: str
    accents: str
    language: str | None
    ahead: list[str]


@dataclass
class Hangman(Game):
    title = translatable("Hangman")
    moves = MappingProxyType({"letter": LetterFields, "guess": WordFields, "skip": MoveFields})
    has_secret = True
    settings = (
        replace(WORDLIST, options=((PLAYERS, translatable("Players set the words")),)),
        Setting(
            "rounds",
            translatable("Rounds"),
            "number",
            5,
            low=1,
            high=500,
            none_label=translatable("All words"),
        ),
        Setting("max_strikes", translatable("Strikes"), "number", 6, low=1, high=10),
        *LANGUAGE_SETTINGS,
        Setting("clues", translatable("Show clues"), "switch", True),
    )
    stats = ("letters_found", "words_solved", "strikes", "skips", "timeouts")

    deck: list[Entry]  # the next word is last
    rounds: int
    alphabet: str  # the whole list's keys, from which each word's are made
    puzzle: Puzzle
    solved: int = 0
    unsolved: list[Entry] = field(default_factory=list)
    language: ListLanguage = field(default_factory=ListLanguage)
    accents: str = ""  # more keys, to type an answer with
    key: str = "hangman"

    @classmethod
    def begin(cls, context: Context) -> Self:
        dealt = context.words.deal(rounds_in(context.settings))
        keys = ListKeys.of(context.words.entries(), context.settings, context.dictionary)
        game = cls(dealt[::-1], len(dealt), keys.letters, Puzzle())
        game.language, game.accents = keys.language, keys.accents
        return game

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind == "letter":
            check_letter(move.text)
        elif move.kind == "guess":
            check_guess(move.text)
        return move

    def fit_move(self, move: Move, context: Context) -> Move:
        # A key stays as it is, since a stored round may have keys that no new one would.
        if move.kind != "letter" or move.text in characters(self._keys):
            return move
        known = self.alphabet + self._keys
        return Move("letter", self.language.key_for(move.text, known, context.settings))

    def check_move(self, move: Move, context: Context) -> None:
        """A refusal is free, so it goes by what was typed and never by what the word is."""
        if move.kind == "letter" and move.text in self.puzzle.guessed:
            said = phrase("{letter} has been tried already.", letter=move.text)
            raise RefusalError("already_guessed", said)
        if move.kind == "guess":
            check_whole_word(move.text, self.puzzle)
            if self._compared(move.text, context) in self.puzzle.tried_words:
                raise already_tried()

    def choice_of(self, move: Move, context: Context) -> Move:
        if move.kind != "guess":
            return move
        right = self._slots_filled_by(move, context)
        return Move(
            "guess", self._compared(self.puzzle.entry.word if right else move.text, context)
        )

    def start_round(self, context: Context) -> Opening:
        return Opening(self._pose(self.deck.pop(), context))

    def play(self, move: Move, mover: Mover, context: Context) -> Outcome:
        if client_id := mover.side.client_id:
            self._note_answer(move, client_id, context)
        self.puzzle.turns += 1
        if move.kind == "skip":
            return self._skip(mover)
        filled = self._slots_filled_by(move, context)
        self.puzzle.reveal(filled)
        play = self._play_letter if move.kind == "letter" else self._play_guess
        payloads = [play(move, len(filled), mover, context)]
        if filled:
            payloads.append(mover.side.score(_worth(move, len(filled))))
        else:
            payloads += self._strike(mover, context)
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

    def view(self, context: Context) -> HangmanView:
        return {
            **self.puzzle.view(),
            "rounds": self.rounds,
            "alphabet": self._keys,
            "accents": self.accents,
            "language": self.language_tag(),
            "ahead": media_of(self.deck[-1:]) if context.settings["clues"] else [],
        }

    def language_tag(self) -> str | None:
        return self.language.tag

    def leader_wins(self, side: Side, *, unopposed: bool) -> bool:
        return self.solved > len(self.unsolved) if unopposed else side.points > 0

    def forget(self, client_id: str) -> None:
        self.puzzle.answers.pop(client_id, None)
        self.puzzle.letters_right.pop(client_id, None)

    def missed(self) -> list[Entry]:
        return self.unsolved

    @property
    def _keys(self) -> str:
        return self.puzzle.keys or self.alphabet

    def _judge(self, context: Context) -> Judge:
        return self.language.judge(context.words.entries(), context.settings)

    def _pose(self, entry: Entry, context: Context) -> Phrase:
        clue = self._judge(context).masked_clue(entry) if context.settings["clues"] else None
        self.puzzle = self.language.puzzle(entry, clue, self.alphabet, context.settings)
        return counted(
            "{count} letter to find", "{count} letters to find", len(self.puzzle.hidden())
        )

    def _compared(self, word: str, context: Context) -> str:
        return self._judge(context).compared(word)

    def _note_answer(self, move: Move, client_id: str, context: Context) -> None:
        """Judge a player by their own choice, whatever their team goes on to play."""
        puzzle, found = self.puzzle, bool(self._slots_filled_by(move, context))
        answer = hangman_record.note_move(puzzle, client_id, context.now)
        if move.kind == "letter":
            hangman_record.note_letter(puzzle, client_id, right=found)
        elif move.kind == "guess":
            verdict = self._judge(context).verdict(move.text, puzzle.entry, synonyms=puzzle.has_cue)
            hangman_record.note_guess(puzzle, answer, move.text, verdict, found)

    def _slots_filled_by(self, move: Move, context: Context) -> list[int]:
        if move.kind == "letter":
            return self.puzzle.hidden(move.text)
        right = self._judge(context).solves(
            move.text, self.puzzle.entry, synonyms=self.puzzle.has_cue
        )
        return self.puzzle.hidden() if right else []

    def _skip(self, mover: Mover) -> Outcome:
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
            tried = self._compared(move.text, context)
            self.puzzle.tried_words.append(tried)
            said = phrase("{side} guessed a word and it was wrong", side=mover.side.name)
            if self._fit_to_repeat(move.text, context):
                word = move.text
                # Another script, as it is compared, may not read as it was typed.
                self.puzzle.shown_words.append(tried if tried.isascii() else word)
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
        if context.class_room and guess.lower() not in context.dictionary:
            return False
        return not is_rude(guess) and not is_rude(self._compared(guess, context))

    def _strike(self, mover: Mover, context: Context) -> list[Payload]:
        self.puzzle.strikes += 1
        mover.record("strikes")
        said = phrase(
            "Strike {strikes} of {most}",
            strikes=self.puzzle.strikes,
            most=context.settings["max_strikes"],
        )
        strikes = self.puzzle.strikes
        return [StrikePayload(client_id=mover.side.client_id, strikes=strikes, phrase=said)]

    def _end_round(self, payloads: list[Payload], mover: Mover, context: Context) -> Outcome:
        puzzle, solved = self.puzzle, not self.puzzle.hidden()
        if solved:
            self.solved += 1
            mover.record("words_solved")
            if answer := puzzle.answers.get(mover.side.client_id or ""):
                hangman_record.note_solver(puzzle, answer, alone=len(context.sides) == 1)
            said = phrase("Solved! The word was {word}", word=puzzle.entry.word)
        else:
            self.unsolved.append(puzzle.entry)
            said = phrase("Out of strikes. The word was {word}", word=puzzle.entry.word)
        ending = HangmanRoundEnd(**revealed(puzzle.entry), solved=solved, phrase=said)
        voters = {client_id for side in context.sides if side.team for client_id in side.members}
        attempts = hangman_record.close(puzzle, voters, context.now)
        return Outcome([*payloads, ending], ending, asked=puzzle.entry, attempts=attempts)


def media_of(entries: list[Entry]) -> list[str]:
    """The files that a page may load ahead. An emoji is no file, and would be a clue."""
    named = (each for entry in entries for each in (entry.picture, entry.audio))
    return [each for each in named if each and each.isascii()]


def revealed(entry: Entry) -> dict[str, Any]:
    """What a round's end tells of its word."""
    shown = ("word", "clue", "note", "also", "sentence", "picture", "audio")
    return {name: getattr(entry, name) for name in shown}


def _worth(move: Move, slots: int) -> int:
    return slots * (POINTS_BY_LETTER if move.kind == "letter" else POINTS_BY_GUESS)

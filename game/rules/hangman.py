"""Hangman: find the word a letter at a time, on strikes that the whole room shares."""

from dataclasses import dataclass, field
from typing import Any, Self

from game.payloads import (
    GuessPayload,
    LetterPayload,
    Payload,
    RoundEndPayload,
    SkipPayload,
    StrikePayload,
    counted,
)
from game.refusals import RefusalError, invalid
from game.rules.clues import mask_clue
from game.rules.game import Game
from game.rules.moves import Move
from game.rules.setting import WORDLIST, Setting, Settings
from game.rules.table import Mover, Side, Table
from game.words import letters
from game.words.entries import LONGEST_WORD, Entry
from game.words.filter import is_rude

POINTS_BY_LETTER = 10
POINTS_BY_GUESS = 20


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

    def hidden(self, key: str | None = None) -> list[int]:
        """The slots still blank: all of them, or those of one key."""
        return [at for at, (_, own) in enumerate(self.slots) if own and key in (None, own)]

    def reveal(self, positions: list[int]) -> None:
        for at in positions:
            self.slots[at] = (self.slots[at][0], None)


@dataclass
class Hangman(Game):
    title = "Hangman"
    settings = (
        WORDLIST,
        Setting("rounds", "Rounds", "number", 5, low=1, high=20),
        Setting("max_strikes", "Strikes", "number", 6, low=1, high=10),
        Setting(
            "accents",
            "Accents",
            "select",
            "ignore",
            options=(("ignore", "e also fills é"), ("strict", "e and é are different")),
        ),
        Setting("clues", "Show clues", "switch", True),
    )
    stats = ("letters_found", "words_solved", "strikes", "skips", "timeouts")

    deck: list[Entry]
    rounds: int
    alphabet: str
    puzzle: Puzzle
    solved: int = 0
    unsolved: list[Entry] = field(default_factory=list)
    key: str = "hangman"

    @classmethod
    def begin(cls, table: Table) -> Self:
        entries = table.word_list()
        rounds = min(table.settings["rounds"], len(entries))
        return cls(
            deck=table.rng.sample(entries, rounds),
            rounds=rounds,
            alphabet=letters.alphabet((e.word for e in entries), strict=_strict(table.settings)),
            puzzle=Puzzle(Entry(""), None, []),
        )

    @classmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        if move.kind == "letter":
            typed = letters.characters(move.text)
            if len(typed) != 1 or len(move.text) > 4 or not letters.is_letter(typed[0]):
                raise invalid("letter", "must be a single letter")
            return Move("letter", letters.key_of(typed[0], strict=_strict(settings)))
        if move.kind == "guess" and not (
            2 <= len(move.text) <= LONGEST_WORD and letters.spelling(move.text, strict=True)
        ):
            raise invalid("word", f"must have 2 to {LONGEST_WORD} characters, and a letter")
        return move

    def check_move(self, move: Move, table: Table) -> None:
        tried = {"letter": self.puzzle.guessed, "guess": self.puzzle.tried_words}
        if self.choice_of(move, table).text in tried.get(move.kind, ()):
            what = move.text if move.kind == "letter" else "That word"
            raise RefusalError("already_guessed", f"{what} has been tried already.")

    def choice_of(self, move: Move, table: Table) -> Move:
        if move.kind != "guess":
            return move
        strict = _strict(table.settings)
        # casefold, because STRASSE is how Straße is written in capitals.
        answer = letters.spelling(self.puzzle.entry.word, strict=strict).casefold()
        # Bracketed text is shown from the start, so it may be typed with or without brackets.
        in_full = _every_letter(self.puzzle.entry.word, strict=strict)
        if _every_letter(move.text, strict=strict) in (answer, in_full):
            return Move("guess", answer)
        return Move("guess", letters.spelling(move.text, strict=strict).casefold())

    def start_round(self, table: Table) -> str:
        entry = self.deck.pop()
        clue = mask_clue(entry.clue, entry.word) if entry.clue and table.settings["clues"] else None
        self.puzzle = Puzzle(entry, clue, letters.slots(entry.word, strict=_strict(table.settings)))
        return f"{counted(len(self.puzzle.hidden()), 'letter')} to find"

    def play(self, move: Move, mover: Mover, table: Table) -> list[Payload]:
        if move.kind == "skip":
            mover.record("skips")
            side = mover.side
            return [
                SkipPayload(client_id=side.client_id, message=f"{side.name} skipped their turn")
            ]
        filled = self._slots_filled_by(move, table)
        self.puzzle.reveal(filled)
        play = self._play_letter if move.kind == "letter" else self._play_guess
        payloads = [play(move, len(filled), mover, table)]
        if filled:
            payloads.append(mover.side.score(_worth(move, len(filled))))
        else:
            payloads.append(self._strike(mover, table))
        return payloads + self._end_round_if_done(mover, table)

    def reward_vote(self, move: Move, voter: str, table: Table) -> int:
        paid = self.puzzle.paid.get(voter, [])
        unpaid = [at for at in self._slots_filled_by(move, table) if at not in paid]
        if unpaid:
            self.puzzle.paid[voter] = paid + unpaid
        return _worth(move, len(unpaid))

    def is_over(self, table: Table) -> bool:
        return not self.deck

    def view(self, table: Table) -> dict[str, Any]:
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

    def _slots_filled_by(self, move: Move, table: Table) -> list[int]:
        if move.kind == "letter":
            return self.puzzle.hidden(move.text)
        answer = self.choice_of(Move("guess", self.puzzle.entry.word), table)
        return self.puzzle.hidden() if self.choice_of(move, table) == answer else []

    def _play_letter(self, move: Move, found: int, mover: Mover, table: Table) -> Payload:
        letter = move.text
        self.puzzle.guessed.append(letter)
        if found:
            mover.record("letters_found", found)
            tally = f"was 1 {letter}" if found == 1 else f"were {found} {letter}'s"
            result = f" and there {tally} which yielded {_worth(move, found)} points"
        else:
            self.puzzle.misses.append(letter)
            result = ", which isn't in the word"
        return LetterPayload(
            client_id=mover.side.client_id,
            letter=letter,
            correct=found > 0,
            message=f"{mover.side.name} guessed {letter}{result}",
        )

    def _play_guess(self, move: Move, found: int, mover: Mover, table: Table) -> Payload:
        word: str | None
        if found:
            word = self.puzzle.entry.word
            result = f"the correct word {word} and got {_worth(move, found)} points"
        else:
            self.puzzle.tried_words.append(self.choice_of(move, table).text)
            word = move.text if _fit_to_repeat(move.text, table) else None
            if word:
                self.puzzle.shown_words.append(self.puzzle.tried_words[-1])
            result = f"{word or 'a word'} and it was wrong"
        return GuessPayload(
            client_id=mover.side.client_id,
            word=word,
            correct=found > 0,
            message=f"{mover.side.name} guessed {result}",
        )

    def _strike(self, mover: Mover, table: Table) -> Payload:
        self.puzzle.strikes += 1
        mover.record("strikes")
        return StrikePayload(
            client_id=mover.side.client_id,
            strikes=self.puzzle.strikes,
            message=f"Strike {self.puzzle.strikes} of {table.settings['max_strikes']}",
        )

    def _end_round_if_done(self, mover: Mover, table: Table) -> list[Payload]:
        entry = self.puzzle.entry
        solved = not self.puzzle.hidden()
        if solved:
            self.solved += 1
            mover.record("words_solved")
        elif self.puzzle.strikes >= table.settings["max_strikes"]:
            self.unsolved.append(entry)
        else:
            return []
        message = f"{'Solved!' if solved else 'Out of strikes.'} The word was {entry.word}"
        return [HangmanRoundEnd(word=entry.word, clue=entry.clue, solved=solved, message=message)]


def _strict(settings: Settings) -> bool:
    return bool(settings["accents"] == "strict")


def _worth(move: Move, slots: int) -> int:
    return slots * (POINTS_BY_LETTER if move.kind == "letter" else POINTS_BY_GUESS)


def _every_letter(text: str, *, strict: bool) -> str:
    typed = filter(letters.is_letter, letters.characters(text))
    return "".join(letters.key_of(letter, strict=strict) for letter in typed).casefold()


def _fit_to_repeat(guess: str, table: Table) -> bool:
    """A class's log may be on the projector, so there only dictionary words get through."""
    return not is_rude(guess) and (not table.class_room or guess.lower() in table.dictionary)

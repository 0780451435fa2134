"""One game between two bots, on a real board: a round of Ghost, or a word of Hangman."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple, Self

from game.arena.answers import read_answer, view_of
from game.arena.process import BotError, BotProcess
from game.board import rounds, turns
from game.board import view as board_view
from game.board.model import Board
from game.games import GAMES, rules_for
from game.payloads import Payload
from game.phrases import english
from game.refusals import RefusalError
from game.room import settings as room_settings
from game.room.change import SharedWords
from game.rules.context import Context, Level
from game.rules.sides import Member, Side
from game.service.commands.fields import read_fields
from game.words.dictionary import Dictionary
from game.words.entries import LONGEST_WORD, SHORTEST_WORD, Entry
from game.words.filter import is_unsuitable

SEATS = ("p1", "p2")  # whoever is in the first moves first
_MOST_TURNS = 120  # only two bots that keep skipping get this far
_ONE_ROUND = {"lives": 1, "rounds": 1, "turn_seconds": None, "language": "en"}
_FAIR_LENGTHS = range(4, 13)
_ENOUGH_WORDS = 100


@dataclass(eq=False)
class Entrant:
    name: str
    bot: Level | None = None  # one of the computer's own, which needs no process
    process: BotProcess | None = None
    import_fault: BotError | None = None
    away_since: None = None


class Step(NamedTuple):
    mover: Entrant
    board: str  # after the move
    said: str


@dataclass
class Record:
    players: tuple[Entrant, Entrant]
    steps: list[Step] = field(default_factory=list)
    loser: Entrant | None = None  # None in a draw
    fault: BotError | None = None
    verdict: str = ""

    def forfeited(self, loser: Entrant, fault: BotError) -> Self:
        self.loser, self.fault, self.verdict = loser, fault, str(fault)
        return self


class _OneWord(NamedTuple):
    word: str

    def entries(self) -> Sequence[Entry]:
        return [Entry(self.word)]

    def deal(self, count: int) -> list[Entry]:
        return [Entry(self.word)]


class Referee:
    """A deal is a word and a seed. Every pair plays the same deals, from both seats."""

    def __init__(
        self, game: str, dictionary: Dictionary, deals: int, seed: int, move_seconds: float
    ) -> None:
        defaults = room_settings.defaults(SharedWords({}, dictionary), class_room=False)
        self._settings = defaults | _ONE_ROUND | {"game": game}
        self._rules, self._dictionary = rules_for(self._settings), dictionary
        self._seed, self._move_seconds = seed, move_seconds
        has_secret = self._rules.has_secret
        self._secrets = _draw(dictionary, deals, Random(seed)) if has_secret else [""] * deals
        GAMES[game].prepare(dictionary)

    def play(self, first: Entrant, second: Entrant, deal: int) -> Record:
        record, people = Record((first, second)), dict(zip(SEATS, (first, second), strict=True))
        for entrant in record.players:
            if entrant.import_fault:
                return record.forfeited(entrant, entrant.import_fault)
        board, context = self._lay_board(people, deal)
        names = {seat: entrant.name for seat, entrant in people.items()}.get
        while not board.over and board.turns_made <= _MOST_TURNS:
            mover = record.players[board.cursor]
            try:
                payloads = self._take_turn(mover, board, context, deal)
            except BotError as fault:
                return record.forfeited(mover, fault)
            if payloads:  # with none, the computer is still thinking
                said = english(payloads[0].phrase, names)
                record.steps.append(Step(mover, _picture(board, context), said))
        ours, theirs = map(board.game.merit, board.sides)
        record.loser = None if ours == theirs else first if ours < theirs else second
        record.verdict = _verdict(board_view.match(board, context, names), board, record)
        return record

    def _lay_board(self, people: dict[str, Entrant], deal: int) -> tuple[Board, Context]:
        context = Context(
            settings=self._settings,
            sides=[Side({seat: Member()}) for seat in SEATS],
            people=people,
            class_room=False,
            dictionary=self._dictionary,
            words=_OneWord(self._secrets[deal]),
            rng=Random(f"{self._seed}/{deal}"),
            now=0,
            in_background=_at_once,
        )
        board = Board(
            id="arena",
            game=self._rules.begin(context),
            sides=context.sides,
            cursor=1,  # the rotation goes on from there
            since=0,
            turn_seconds=None,
            break_seconds=None,
            turns_made=0,
        )
        rounds.start_round(board, context)
        return board, context

    def _take_turn(
        self, mover: Entrant, board: Board, context: Context, deal: int
    ) -> list[Payload]:
        assert board.turn
        if not mover.process:
            return turns.run_out(board, board.turn, context)
        view = view_of(board_view.match(board, context, lambda seat: None), self._settings)
        # By seat and not by name, so that two copies of a bot have the same luck.
        luck = f"{self._seed}/{deal}/{board.cursor}" if board.turns_made <= len(SEATS) else None
        answer = mover.process.ask(view, self._move_seconds, luck)
        try:
            name, fields = read_answer(answer.value, view)
        except ValueError as error:
            raise mover.process.blame(answer, str(error)) from None
        if name not in self._rules.moves:
            raise mover.process.blame(answer, "This game takes one letter at a time.")
        try:
            sent = read_fields(fields, self._rules.moves[name]).move(name)
            move = self._rules.read_move(sent, self._settings)
            return turns.play(board, SEATS[board.cursor], move, None, context)
        except RefusalError as refusal:
            raise mover.process.blame(answer, english(refusal.phrase)) from None


def _at_once(job: Callable[[], object]) -> None:
    job()


def _draw(dictionary: Dictionary, count: int, rng: Random) -> list[str]:
    """Everyday words, if the dictionary has enough. None comes twice before all have come."""
    pool = [word for word in dictionary.common if len(word) in _FAIR_LENGTHS]
    if len(pool) < _ENOUGH_WORDS:
        pool = [word for word in dictionary if SHORTEST_WORD <= len(word) <= LONGEST_WORD]
    rng.shuffle(pool)
    drawn = list(islice((word for word in pool if not is_unsuitable(word)), count))
    if not drawn:
        raise ValueError("The dictionary has no word that could be played.")
    return list(islice(cycle(drawn), count))


def _picture(board: Board, context: Context) -> str:
    view = board.game.view(context)
    return "".join(view["blanks"] if "blanks" in view else view["shown"])


def _verdict(match: Mapping[str, Any], board: Board, record: Record) -> str:
    outcome = match["outcome"] or {"message": "Both sides kept skipping"}
    sentences = [outcome["message"]]
    if slip := outcome.get("slip"):
        sentences.append(slip["message"])
    if board.side.lives is None:
        scores = zip(record.players, board.sides, strict=True)
        sentences.append("Points: " + ", ".join(f"{p.name} {side.points}" for p, side in scores))
    return ". ".join(sentences) + "."

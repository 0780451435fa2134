"""A bot in a live room: its moves, and all that a person would press between them."""

import random
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from game.arena.answers import Command, View, read_answer, view_of, wants_word
from game.arena.connection import PASSING_ERRORS, Connection, DroppedError, Reply
from game.arena.process import BotError, BotProcess
from game.rules.ghost_spelling import SPELLINGS
from game.words.dictionary import Dictionary, load_dictionary
from game.words.filter import is_unsuitable
from game.words.letters import characters

UNTIMED_MOVE_SECONDS = 30
_SETBACK_SECONDS = 1  # after a fault or a refusal, so that nothing loops tightly
_READING_SECONDS = 2  # for people to see how a round or a match ended
_SETTINGS_SECONDS = 10  # being ready locks the settings, which the host may be changing
_QUIET_SECONDS = 10  # after this long without news, it asks
_TOLD = {"match_start", "heat_start", "round_end", "game_over", "paused", "resumed"}

State = dict[str, Any]


class Chore(NamedTuple):
    command: str
    after_seconds: float


def play_live(path: Path, code: str, url: str, say: Callable[[str], None]) -> None:
    """Ends only by an interrupt, a `RoomError`, or a `BotError` if the file cannot be loaded."""
    with closing(Player(path, code, url, say)) as player:
        player.play()


def is_on_turn(state: State, client_id: str) -> bool:
    match = state["match"]
    if not match or not match["turn"] or state["paused"]:
        return False
    turn, row = match["turn"], _own_row(state, client_id)
    in_team = turn["team"] and row.get("in_match") and row["team"] == turn["team"]
    return bool(in_team or turn["client_id"] == client_id)


def next_chore(state: State, client_id: str) -> Chore | None:
    """A break that others share is left to its timer, if it has one, and in a class to the host."""
    if state["phase"] in ("lobby", "results"):
        if _own_row(state, client_id).get("ready"):
            return None
        return Chore("ready", _READING_SECONDS if state["phase"] == "results" else 0)
    match, mode, heats = state["match"], state["settings"].get("mode"), state.get("tournament")
    if state["paused"] or (match and match["turn"]):
        return None
    if heats and heats["in_break"]:
        is_ours = heats["break_ms"] is None and not state["class_room"]
    elif not match or match.get("finished"):
        is_ours = bool(match) and mode == "practice"  # this deals another set
    elif mode in ("race", "practice"):
        return Chore("next_round", 0)
    else:
        is_ours = match["break_ms"] is None and (bool(heats) or not state["class_room"])
    return Chore("next_round", _READING_SECONDS) if is_ours else None


def spare_move(view: View, dictionary: Dictionary) -> Command:
    """For a turn on which the bot has no move of its own: the room should not have to wait."""
    if view.get("setting"):
        everyday = [word for word in load_dictionary().common if len(word) > 4]
        random.shuffle(everyday)
        name, words = "set_word", everyday
    elif view.get("challenge"):
        spelling = SPELLINGS[view["settings"]["ends"]](dictionary, view["settings"]["min_length"])
        name, words = "guess", spelling.words(view["fragment"])
    else:
        untried = [
            key for key in characters(view["alphabet"]) if key not in view.get("guessed", ())
        ]
        return Command("letter", {"letter": random.choice(untried)})
    word = next((word for word in words if not is_unsuitable(word)), None)
    return Command(name, {"word": word}) if word else Command("skip", {})


class Player:
    def __init__(self, path: Path, code: str, url: str, say: Callable[[str], None]) -> None:
        self._path, self._say = path, say
        self._room = Connection(url, code, self._hear)
        words = self._room.download_words()
        self._dictionary = Dictionary(words.split())
        self._bot = BotProcess(path, words, shows_prints=True)
        self._played_turn: int | None = None
        self._chore: Chore | None = None
        self._chore_at = self._settings_until = 0.0

    def play(self) -> None:
        room = self._room
        self._bot.load()
        room.take_seat(self._path.name.removesuffix(".py"))
        self._say(f"Playing in room {room.state['code']} as {room.name}. Ctrl-C leaves.")
        while True:
            try:
                self._step()
            except DroppedError:
                self._say("The connection has dropped. Trying again...")
                room.return_to_seat()
                self._played_turn = None  # the move may not have arrived
                self._say("Back in the room.")

    def close(self) -> None:
        self._bot.close()
        self._room.close()

    def _hear(self, payload: Reply) -> None:
        if payload["type"] in _TOLD:
            self._say(payload["message"])
        elif payload["type"] in ("reset", "settings"):
            self._settings_until = time.monotonic() + _SETTINGS_SECONDS

    def _step(self) -> None:
        room = self._room
        room.listen(0)
        state = room.state
        if is_on_turn(state, room.client_id) and state["match"]["turn"]["id"] != self._played_turn:
            self._chore = None
            self._take_turn(view_of(state["match"], state["settings"]))
            return
        wait = self._seconds_to_chore(state)
        if self._chore and wait <= 0:
            self._do(self._chore.command)
        elif not room.listen(wait) and not self._chore:
            self._look()

    def _seconds_to_chore(self, state: State) -> float:
        chore, now = next_chore(state, self._room.client_id), time.monotonic()
        if chore != self._chore:
            self._chore, self._chore_at = chore, now + (chore.after_seconds if chore else 0)
        if not chore:
            return _QUIET_SECONDS
        would_lock = chore.command == "ready" and not state["locked"]
        return max(self._chore_at, self._settings_until if would_lock else 0) - now

    def _do(self, command: str) -> None:
        reply, self._chore = self._room.send(command), None
        if not reply["ok"]:
            if reply["error"] != "wrong_phase":  # which only means that another was quicker
                self._say(f"The room refused {command}: {reply['message']}")
            time.sleep(_SETBACK_SECONDS)
        self._look()

    def _take_turn(self, view: View) -> None:
        try:
            if self._play_own_move(view):
                return
        except BotError as fault:
            self._say(f"{fault} (a spare move is played for it)")
            time.sleep(_SETBACK_SECONDS)
        if refusal := self._send_move(spare_move(view, self._dictionary), view):
            self._say(f"The room refused the spare move: {refusal}")
            time.sleep(_SETBACK_SECONDS)

    def _play_own_move(self, view: View) -> bool:
        """False if a bot that knows only letters is asked for a word."""
        total_ms = view["turn"]["total_ms"]
        answer = self._bot.ask(view, total_ms / 1000 if total_ms else UNTIMED_MOVE_SECONDS)
        try:
            command = read_answer(answer.value, view)
        except ValueError as error:
            raise self._bot.blame(answer, str(error)) from None
        if command.name == "letter" and wants_word(view):
            return False
        if refusal := self._send_move(command, view):
            raise self._bot.blame(answer, f"The room refused it: {refusal}")
        if command.name == "skip":
            time.sleep(_SETBACK_SECONDS)  # or a bot that always skips would spin
        return True

    def _send_move(self, command: Command, view: View) -> str | None:
        """Why it was refused, if the move is to blame and not the moment."""
        room, turn = self._room, view["turn"]["id"]
        reply = room.send(command.name, {**command.fields, "turn": turn})
        if reply["ok"]:
            self._played_turn = turn
            return None
        self._look()
        if reply["error"] in PASSING_ERRORS:
            self._say(f"The room refused a move, for now: {reply['message']}")
            time.sleep(_SETBACK_SECONDS)
        elif is_on_turn(room.state, room.client_id) and room.state["match"]["turn"]["id"] == turn:
            return str(reply["message"])
        elif reply["error"] == "stale_turn":
            self._say("The turn was over before the move arrived.")
        return None

    def _look(self) -> None:
        reply = self._room.send("state")
        if not reply["ok"] and reply["error"] not in PASSING_ERRORS:
            raise DroppedError  # joining again shows whether the seat is still there


def _own_row(state: State, client_id: str) -> dict[str, Any]:
    return next((row for row in state["players"] if row["client_id"] == client_id), {})

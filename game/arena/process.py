"""A bot's file, run in a process of its own so that its mistakes cost nobody else. No sandbox."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

import msgspec

from game.arena import runner
from game.arena.runner import Message
from game.paths import script_command
from game.words.text import tidy

LOAD_SECONDS = 10
_TICK_SECONDS = 0.02
_LONGEST_TICK_SECONDS = 0.2  # a longer one means that this process was held up too
_MOST_STRETCH = 20  # how many times its limit a move may last on a busy machine
_SECONDS_TO_SAY_WHERE = 0.3
_HOPELESS_TIMEOUTS = 10
# A fixed hash seed keeps the order of a set the same in every bot and every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0"}


class BotError(Exception):
    """A fault of the bot's own. Those with the same `kind` are one mistake, made again."""

    def __init__(self, path: Path, line: int | None, what: str) -> None:
        place = f"{path.name}, line {line}" if line else path.name
        super().__init__(tidy(f"{place}: {what}"))
        self.kind = line, what.split()[0]


class Answer(NamedTuple):
    value: object
    shown: str


class BotProcess:
    """One thread at a time may ask it. Any thread may close it."""

    def __init__(
        self,
        path: Path,
        words: str,
        *,
        seed: int | None = None,
        load_seconds: float = LOAD_SECONDS,
        shows_prints: bool = False,
    ) -> None:
        self._path, self._load_seconds, self._shows_prints = path, load_seconds, shows_prints
        self._greeting = {"words": words, "seed": seed}
        self._child: _Child | None = None
        self._starting, self._closed = threading.Lock(), False
        self._move_line: int | None = None
        self._lasting_fault: tuple[int | None, str] | None = None
        self._timeouts, self._has_answered = 0, False

    def load(self) -> "_Child":
        """Import the file, unless it is running already. One that fails is not tried again."""
        with self._starting:
            if self._closed:
                raise InterruptedError
            if self._lasting_fault:
                raise BotError(self._path, *self._lasting_fault)
            if self._child:
                return self._child
            child = self._child = _Child(self._path, shows_prints=self._shows_prints)
        late = f"took more than {self._load_seconds:g} s to import"
        reply = self._exchange(child, self._greeting, self._load_seconds, late)
        if "fault" in reply:
            self._stop()
            self._lasting_fault = reply["line"], reply["fault"]
            raise BotError(self._path, *self._lasting_fault)
        self._move_line = reply["line"]
        return child

    def ask(self, view: dict[str, Any], seconds: float, seed: str | None = None) -> Answer:
        """A seed is for the bot's `random` module."""
        late = f"took more than {seconds:g} s over a move"
        reply = self._exchange(self.load(), {"view": view, "seed": seed}, seconds, late)
        if "fault" not in reply:
            self._has_answered = True
            return Answer(reply["answer"], reply["shown"])
        fault = reply["line"] or self._move_line, reply["fault"]
        self._timeouts += reply["fault"] == late
        if self._timeouts >= _HOPELESS_TIMEOUTS and not self._has_answered:
            self._lasting_fault = fault  # or it would hold up a class for a quarter of an hour
        raise BotError(self._path, *fault)

    def blame(self, answer: Answer, why: str) -> BotError:
        return BotError(self._path, self._move_line, f"move returned {answer.shown}. {why}")

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _exchange(self, child: "_Child", request: Message, seconds: float, late: str) -> Message:
        try:
            return child.request(request, seconds)
        except TimeoutError:
            reply = {"fault": late, "line": child.stuck_at()}
            self._stop()
        except EOFError:
            self._stop()
            reply = {"fault": f"ended its process, with code {child.exit_code}", "line": None}
        return reply

    def _stop(self) -> None:
        with self._starting:
            if self._child:
                self._child.kill()
            self._child = None


class _Child:
    """One run of runner.py. Nothing is forked, so it starts in the same way on every system."""

    def __init__(self, path: Path, *, shows_prints: bool) -> None:
        self._process = subprocess.Popen(
            [*script_command(runner.__file__), path.absolute()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if shows_prints else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # so that whatever it starts can be ended with it
        )
        assert self._process.stdin
        self._requests = self._process.stdin
        self._replies = SimpleQueue[bytes]()
        # Windows cannot wait on a pipe with a time limit, so a thread reads it.
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode

    def request(self, request: Message, seconds: float) -> Message:
        """Raises `TimeoutError`, or `EOFError` if the process has gone."""
        with suppress(OSError, ValueError):  # a closed pipe shows as the end of its replies
            self._requests.write(msgspec.json.encode(request) + b"\n")
            self._requests.flush()
        try:
            reply: Message = json.loads(self._next_reply(seconds))
        except ValueError as error:
            raise EOFError from error
        return reply

    def stuck_at(self) -> int | None:
        with suppress(TimeoutError, EOFError):
            return self.request({"where": True}, _SECONDS_TO_SAY_WHERE).get("stuck_at")
        return None

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                self._replies.put(line)
        self._replies.put(b"")

    def _next_reply(self, seconds: float) -> bytes:
        """Time for which the machine kept the bot waiting is not held against it."""
        queued_before, waited, last = self._seconds_queued(), 0.0, time.monotonic()
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=_TICK_SECONDS)
            now = time.monotonic()
            waited, last = waited + min(now - last, _LONGEST_TICK_SECONDS), now
            used = waited - (self._seconds_queued() - queued_before)
            if max(used, waited / _MOST_STRETCH) > seconds and self._replies.empty():
                raise TimeoutError

    def _seconds_queued(self) -> float:
        """For how long it has been ready to run with no core free. Only Linux says."""
        try:
            return int(Path(f"/proc/{self._process.pid}/schedstat").read_bytes().split()[1]) / 1e9
        except (OSError, IndexError):
            return 0

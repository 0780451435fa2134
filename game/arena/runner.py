"""The program that holds one bot: `python runner.py FILE`. It needs only the standard library.

Requests and replies are lines of JSON. The first request has the dictionary, and loads the file.
"""

import builtins
import json
import os
import random
import reprlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from types import FrameType, ModuleType
from typing import Any, BinaryIO

LONGEST_ANSWER = 2000  # characters of JSON
_LONGEST_REASON = 300

Message = dict[str, Any]


class Words(tuple[str, ...]):
    """Read-only, so that every game has the same words, and with a quick `in`."""

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(self)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._members


class Bot:
    move: Callable[[object, Words], object]

    def __init__(self, path: Path) -> None:
        self._path = path

    def load(self, request: Message) -> Message:
        self._words = Words(request["words"].split())
        # Last, so that a classmate's file called `string.py` hides nothing.
        sys.path.append(str(self._path.parent))
        module = sys.modules["wordroom_bot"] = ModuleType("wordroom_bot")
        module.__file__ = str(self._path)
        exec(compile(self._path.read_bytes(), self._path, "exec", dont_inherit=True), vars(module))
        if not callable(getattr(module, "move", None)):
            return {"fault": "has no function move(view, words)", "line": None}
        self.move = module.move
        code = getattr(self.move, "__code__", None)
        return {"line": code.co_firstlineno if code else None}

    def answer(self, request: Message) -> Message:
        answer = self.move(request["view"], self._words)
        try:
            travels = len(json.dumps(answer)) <= LONGEST_ANSWER
        except (TypeError, ValueError, RecursionError):
            travels = False
        return {"answer": answer if travels else None, "shown": reprlib.repr(answer)}

    def explain(self, error: BaseException) -> Message:
        if isinstance(error, SyntaxError) and error.filename == str(self._path):
            return {"fault": f"has a syntax error: {error.msg}", "line": error.lineno}
        said = traceback.format_exception_only(error)[-1].strip()[:_LONGEST_REASON]
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        fault = "called exit()" if isinstance(error, SystemExit) else f"raised {said}"
        return {"fault": fault, "line": self.own_line(frames)}

    def own_line(self, innermost_first: Iterable[tuple[FrameType, int]]) -> int | None:
        own = (at for frame, at in innermost_first if frame.f_code.co_filename == str(self._path))
        return next(own, None)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when this ends
    incoming, outgoing = _take_over_pipes()
    bot, requests = Bot(Path(sys.argv.pop())), SimpleQueue[Message]()

    def send(reply: Message) -> None:
        outgoing.write(json.dumps(reply).encode() + b"\n")
        outgoing.flush()

    def listen() -> None:
        """In a thread, so that a bot that hangs still says where, and ends with its parent."""
        try:
            for request in map(json.loads, incoming):
                if "where" in request:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    send({"stuck_at": bot.own_line(traceback.walk_stack(frame))})
                else:
                    requests.put(request)
        finally:
            if sys.platform != "win32" and os.getpgrp() == os.getpid():
                os.killpg(os.getpid(), signal.SIGKILL)
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        request = requests.get()
        if request["seed"] is not None:
            random.seed(request["seed"])
        try:
            reply = bot.load(request) if "words" in request else bot.answer(request)
        except BaseException as error:
            reply = bot.explain(error)
        send(reply)


def _take_over_pipes() -> tuple[BinaryIO, BinaryIO]:
    """From here on, the bot reads nothing and prints to standard error."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which can print any character
    builtins.input = lambda prompt="": ""
    return pipes


if __name__ == "__main__":
    main()

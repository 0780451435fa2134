"""Importing Socket.IO without the parts that a server never uses."""

import sys
from importlib import import_module

# python-socketio imports each of these that is installed, for its clients and its own Redis
# queues, and does without any that is not. Together they are a third of the start-up time.
UNUSED = ("aiohttp", "redis", "requests", "websocket")


def import_socketio_for_serving() -> None:
    """After this, the process cannot use python-socketio's clients. Others may import the four."""
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None means "not found"
    try:
        import_module("socketio")
    finally:
        for name in hidden:
            del sys.modules[name]

"""The two event loops that can run the server, behind one interface."""

import os
import socket
import threading
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar, cast
from wsgiref.types import WSGIApplication

from game.transport.handover import Callback, Idling

Value = TypeVar("Value")
# Serves a connection until it closes. If a request took it over, gives what is to serve it next.
ServeHttp = Callable[[socket.socket, Any], Callback | None]

_THREADS = 4  # one for each lane of each Worker: two for the rooms, and two for the desks


class Engine(Protocol):
    """Making one patches the standard library, which has to happen before Flask is imported.

    A task may wait. A callback is run by the loop itself, and must not.
    """

    name: str

    def http_server(
        self, listener: socket.socket, app: WSGIApplication, idling: Idling
    ) -> ServeHttp: ...

    def offload(self, job: Callable[[], Value]) -> Value:
        """Run a job in a real thread, and wait for it without holding up the loop."""

    def spawn(self, task: Callable[..., object], *arguments: object) -> None: ...

    def sleep(self, seconds: float) -> None:
        """Even for 0 seconds, the loop looks at its sockets before the task goes on."""

    def suspend(self) -> None:
        """Leave the current task until a callback switches to its greenlet."""

    def call_later(self, seconds: float, callback: Callback) -> None: ...

    def watch(self, descriptor: int, callback: Callback, *, writing: bool = False) -> Callback:
        """Call back whenever a socket is ready, until the function that is returned is called."""


class Eventlet:
    name = "eventlet"

    def __init__(self) -> None:
        os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")  # saves 0.3 s; we look up one name
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=r"\s*Eventlet is deprecated")
            import eventlet
        # Libraries guard their state with RLocks, which real threads take too: logging's, for one.
        # A thread that waits for a green one is never woken. No task waits while it holds one.
        real_rlock = threading.RLock
        eventlet.patcher._green_existing_locks = lambda kind: None
        eventlet.monkey_patch()
        threading.RLock = real_rlock
        import eventlet.tpool

        eventlet.tpool.set_num_threads(_THREADS)
        self._eventlet, self._hub = eventlet, eventlet.hubs.get_hub()

    def http_server(
        self, listener: socket.socket, app: WSGIApplication, idling: Idling
    ) -> ServeHttp:
        from game.transport.eventlet_http import HttpServer

        return HttpServer(listener, app, idling).serve

    def offload(self, job: Callable[[], Value]) -> Value:
        return cast(Value, self._eventlet.tpool.execute(job))

    def spawn(self, task: Callable[..., object], *arguments: object) -> None:
        self._eventlet.spawn(task, *arguments)

    def sleep(self, seconds: float) -> None:
        self._eventlet.sleep(seconds)

    def suspend(self) -> None:
        self._hub.switch()

    def call_later(self, seconds: float, callback: Callback) -> None:
        self._hub.schedule_call_global(seconds, callback)

    def watch(self, descriptor: int, callback: Callback, *, writing: bool = False) -> Callback:
        event = self._hub.WRITE if writing else self._hub.READ
        listener = self._hub.add(event, descriptor, lambda _: callback(), None, None)
        return partial(self._hub.remove, listener)


class Gevent:
    name = "gevent"

    def __init__(self) -> None:
        import gevent.monkey

        # gevent's `subprocess` cannot start a process from the Worker's threads, and the
        # standard one hangs on gevent's `os.close`. Its `signal` only serves those two.
        gevent.monkey.patch_all(subprocess=False, os=False, signal=False)
        self._gevent, self._hub = gevent, gevent.get_hub()
        self._hub.threadpool.maxsize = _THREADS

    def http_server(
        self, listener: socket.socket, app: WSGIApplication, idling: Idling
    ) -> ServeHttp:
        from game.transport.gevent_http import HttpServer

        return HttpServer(listener, app, idling).serve

    def offload(self, job: Callable[[], Value]) -> Value:
        def attempt() -> tuple[Value | None, Exception | None]:
            try:
                return job(), None
            except Exception as error:  # gevent would print it, though it is only a refusal
                return None, error

        result, error = self._hub.threadpool.apply(attempt)
        if error:
            raise error
        return cast(Value, result)

    def spawn(self, task: Callable[..., object], *arguments: object) -> None:
        self._gevent.spawn(task, *arguments)

    def sleep(self, seconds: float) -> None:
        self._gevent.sleep(seconds or 1e-6)  # with 0, it looks only after 50 such sleeps

    def suspend(self) -> None:
        self._hub.switch()

    def call_later(self, seconds: float, callback: Callback) -> None:
        timer = self._hub.loop.timer(seconds)

        def ring() -> None:
            timer.close()
            callback()

        timer.start(ring)

    def watch(self, descriptor: int, callback: Callback, *, writing: bool = False) -> Callback:
        watcher = self._hub.loop.io(descriptor, 2 if writing else 1)
        watcher.start(callback)
        return cast(Callback, watcher.close)


ENGINES: dict[str, Callable[[], Engine]] = {"eventlet": Eventlet, "gevent": Gevent}

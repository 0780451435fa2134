"""The two event loops that can run the server, behind one interface."""

import logging
import os
import socket
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar, cast
from wsgiref.types import WSGIApplication

Result = TypeVar("Result")
Send = Callable[[bytes], int]

# Longer than a long poll. WebSockets set their own.
IDLE_HTTP_SECONDS = 30
_THREADS = 2  # the Worker's


class Engine(Protocol):
    """Making one patches the standard library, which has to happen before Flask is imported."""

    name: str

    def start_serving(self, listener: socket.socket, app: WSGIApplication, capacity: int) -> None:
        """Serve in the background, with at most `capacity` connections."""

    def offload(self, job: Callable[[], Result]) -> Result:
        """Run a job in a real thread, and wait for it without holding up the loop."""

    def spawn(self, task: Callable[..., object], *arguments: object) -> None: ...

    def new_lock(self) -> AbstractContextManager[object]: ...

    def new_queue(self) -> Any: ...

    def sender(self, connection: Any) -> Send:
        """The connection's own `send`, which raises where the engine's would wait."""


class Eventlet:
    name = "eventlet"

    def __init__(self) -> None:
        os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")  # saves 0.3 s; we look up one name
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=r"\s*Eventlet is deprecated")
            import eventlet
        eventlet.monkey_patch()
        import eventlet.tpool
        import eventlet.wsgi

        eventlet.tpool.set_num_threads(_THREADS)
        self._eventlet = eventlet

    def start_serving(self, listener: socket.socket, app: WSGIApplication, capacity: int) -> None:
        self._eventlet.spawn(self._accept_forever, listener, app, capacity)

    def offload(self, job: Callable[[], Result]) -> Result:
        result: Result = self._eventlet.tpool.execute(job)
        return result

    def spawn(self, task: Callable[..., object], *arguments: object) -> None:
        self._eventlet.spawn_n(task, *arguments)

    def new_lock(self) -> AbstractContextManager[object]:
        lock: AbstractContextManager[object] = self._eventlet.Semaphore()
        return lock

    def new_queue(self) -> Any:
        return self._eventlet.queue.LightQueue()

    def sender(self, connection: Any) -> Send:
        send: Send = connection.fd.send
        return send

    def _accept_forever(self, listener: socket.socket, app: WSGIApplication, capacity: int) -> None:
        quiet = logging.getLogger("eventlet.wsgi")
        quiet.setLevel(logging.ERROR)
        self._eventlet.wsgi.server(
            listener,
            app,
            environ={"wsgi.input_terminated": True},  # or a chunked body reads as empty
            max_size=capacity,
            socket_timeout=IDLE_HTTP_SECONDS,
            debug=False,  # or tracebacks go to clients
            log=quiet,
            log_output=False,
        )


class Gevent:
    name = "gevent"

    def __init__(self) -> None:
        import gevent.monkey

        gevent.monkey.patch_all()
        import gevent.lock
        import gevent.pywsgi
        import gevent.queue

        gevent.get_hub().threadpool.maxsize = _THREADS
        self._gevent = gevent

    def start_serving(self, listener: socket.socket, app: WSGIApplication, capacity: int) -> None:
        class Handler(self._gevent.pywsgi.WSGIHandler):  # type: ignore[name-defined, misc]
            def handle(self) -> None:
                self.socket.settimeout(IDLE_HTTP_SECONDS)
                super().handle()

            def handle_one_response(self) -> None:
                super().handle_one_response()
                if "Upgrade" in self.headers:
                    self.close_connection = True  # what follows a WebSocket is not HTTP

            def get_environ(self) -> dict[str, Any]:
                # Offer the socket in the way that eventlet does, which simple-websocket knows.
                return {**super().get_environ(), "eventlet.input": self}

            def get_socket(self) -> Any:
                return self.socket

        self._gevent.pywsgi.WSGIServer(
            listener,
            app,
            spawn=capacity,
            handler_class=Handler,
            environ={"SERVER_NAME": "wordroom"},  # or it asks the network's DNS for a name
            log=None,
        ).start()

    def offload(self, job: Callable[[], Result]) -> Result:
        def attempt() -> tuple[Any, Exception | None]:
            try:
                return job(), None
            except Exception as error:  # gevent would print it, though it is only a refusal
                return None, error

        result, error = self._gevent.get_hub().threadpool.apply(attempt)
        if error:
            raise error
        return cast(Result, result)

    def spawn(self, task: Callable[..., object], *arguments: object) -> None:
        self._gevent.spawn(task, *arguments)

    def new_lock(self) -> AbstractContextManager[object]:
        lock: AbstractContextManager[object] = self._gevent.lock.Semaphore()
        return lock

    def new_queue(self) -> Any:
        return self._gevent.queue.Queue()

    def sender(self, connection: Any) -> Send:
        send: Send = connection._sock.send
        return send


ENGINES: dict[str, Callable[[], Engine]] = {"eventlet": Eventlet, "gevent": Gevent}

from contextlib import ExitStack, closing

import pytest
import websocket

from tests.support.clients import SocketClient
from tests.support.server import Server


@pytest.fixture(scope="module", params=["eventlet", "gevent"])
def engine(request):
    return "--async-mode", request.param


@pytest.fixture(scope="module")
def server(tmp_path_factory, engine):
    """One server for all the tests of a module that do it no harm."""
    with Server(tmp_path_factory.mktemp("data"), *engine, "--rate-limit", 0) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def keep():
    """Enter a context until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def connect(keep):
    return lambda server, *args, **options: keep(SocketClient(server.url, *args, **options))


@pytest.fixture
def raw(server, keep):
    """A WebSocket that has joined the default namespace, with no client library on top."""

    def open_one(**options):
        url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        connection = websocket.create_connection(
            url, timeout=20, skip_utf8_validation=True, **options
        )
        keep(closing(connection.sock))
        connection.recv()
        connection.send("40")
        connection.recv()
        return connection

    return open_one

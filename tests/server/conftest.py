from contextlib import ExitStack

import pytest

from tests.support.clients import SocketClient
from tests.support.server import Server


@pytest.fixture(scope="module", params=["eventlet", "gevent"])
def engine(request):
    return "--async-mode", request.param


@pytest.fixture(scope="module")
def server(tmp_path_factory, engine):
    """One server for all the tests of a module that do it no harm."""
    with Server(tmp_path_factory.mktemp("data"), *engine) as server:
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

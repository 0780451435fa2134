from contextlib import ExitStack

import pytest

from game.server.arrivals import THIS_SYSTEM
from tests.package.downloads import ARCHIVES, unpacked
from tests.support.programs import unavailable

SYSTEMS = ["linux", "windows"] if THIS_SYSTEM == "linux" else [THIS_SYSTEM]


@pytest.fixture(
    scope="session",
    params=[pytest.param(system, marks=pytest.mark.xdist_group(system)) for system in SYSTEMS],
)
def download(request, tmp_path_factory):
    if not ARCHIVES[request.param].exists():
        unavailable("this download is not built: `make package`, or `make package-windows`")
    with unpacked(request.param, tmp_path_factory.mktemp(request.param)) as download:
        yield download


@pytest.fixture
def keep():
    """Enter a context until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context

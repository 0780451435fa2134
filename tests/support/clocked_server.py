"""Wordroom with a clock that is ahead: `python -m tests.support.clocked_server DAYS [FLAGS]`."""

import sys
import time
from functools import partial

from game.cli import main
from game.transport.engines import ENGINES

if __name__ == "__main__":
    seconds_ahead = float(sys.argv.pop(1)) * 24 * 60 * 60
    ENGINES["eventlet"]()  # before Flask is imported, as the command itself does
    from game.server import launch

    launch.build_app = partial(launch.build_app, clock=lambda: time.time() + seconds_ahead)
    main()

"""Wordroom on a machine that misbehaves, or under watch: `rigged.py RIG FLAGS...`."""

import errno
import gc
import signal
import sys
from collections import Counter


def fail_every_other_accept():
    """As Windows and macOS do when a client gives up while it waits to be accepted."""
    from game.server import network

    listen = network.listen
    failures = [errno.EMFILE, 0, errno.ECONNABORTED, 0, errno.ECONNRESET]

    class FlakyListener:
        def __init__(self, host, port):
            self._listener = listen(host, port)

        def __getattr__(self, name):
            return getattr(self._listener, name)

        def accept(self):
            if failures and (cause := failures.pop()):
                raise OSError(cause, "rigged")
            return self._listener.accept()

    network.listen = FlakyListener


def keep_to_loopback():
    """It behaves as a server on every address does, but no other computer can reach it."""
    from game.server import network

    listen = network.listen
    network.listen = lambda host, port: listen(network.own_host(host), port)


def allow_500_connections():
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (628, 628))


def report_garbage():
    """On SIGUSR1, print what only a full collection can free, of all that lived a while."""

    def report(number, frame):
        gc.collect(1)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        gc.set_debug(0)
        print("Garbage:", dict(Counter(type(each).__name__ for each in gc.garbage)), flush=True)
        gc.garbage.clear()

    signal.signal(signal.SIGUSR1, report)


RIGS = {
    "flaky-accept": fail_every_other_accept,
    "loopback": keep_to_loopback,
    "500-slots": allow_500_connections,
    "garbage": report_garbage,
}

if __name__ == "__main__":
    from game.cli import main

    RIGS[sys.argv.pop(1)]()
    main()

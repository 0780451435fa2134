"""Wordroom on a machine that misbehaves: `rigged.py RIG FLAGS...`."""

import errno
import sys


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


def allow_500_connections():
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (628, 628))


if __name__ == "__main__":
    from game.cli import main

    {"flaky-accept": fail_every_other_accept, "500-slots": allow_500_connections}[sys.argv.pop(1)]()
    main()

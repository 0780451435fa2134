"""A server that stops each evening, and starts on a later day."""

import sys
from contextlib import contextmanager

from bench.processes import free_port
from tests.support.server import Server

DAYS_AHEAD = {"Sunday": 0, "Monday": 1, "Wednesday": 3, "Friday": 5, "next Tuesday": 9}


class Week:
    def __init__(self, data_dir, device):
        self._data_dir, self._device, self._devices = data_dir, device, []
        self._port = free_port()
        self.url = f"http://127.0.0.1:{self._port}"

    def device(self, **options):
        self._devices.append(self._device(self.url, **options))
        return self._devices[-1]

    @contextmanager
    def on(self, day):
        program = (sys.executable, "-m", "tests.support.clocked_server", DAYS_AHEAD[day])
        with Server(self._data_dir, port=self._port, program=program):
            yield
            for each in self._devices:
                each.page.goto("about:blank")

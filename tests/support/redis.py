"""A Redis server of the test's own."""

import signal
import subprocess

import redis

from bench.processes import free_port
from tests.support.programs import require, wait_until


class RedisServer:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--dir", str(folder), "--appendonly", "yes", "--appendfsync", "always"]

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        wait_until(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def hang(self):
        self.process.send_signal(signal.SIGSTOP)

    def wake(self):
        self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False

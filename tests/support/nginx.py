"""nginx with the configuration in deploy/: TLS, at the sub-path /wordroom."""

import subprocess

from bench.processes import free_port, is_listening
from tests.support.programs import require, wait_until
from tools.nginx import prepare


class Nginx:
    """`with Nginx(tmp_path, server) as proxy`, then use `proxy.url`. It is self-signed."""

    def __init__(self, folder, *servers):
        require("openssl")
        self.port = free_port()
        self.origin = f"https://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/wordroom"
        self.certificate = str(folder / "cert.pem")
        self.command = [require("nginx"), *prepare(folder, self.port, [s.port for s in servers])]

    def __enter__(self):
        self.process = subprocess.Popen(self.command)
        wait_until(lambda: is_listening(self.port))
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

"""Run Redis, two Wordroom processes and nginx on this machine, until Ctrl-C."""

import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import click
from redis import Redis, RedisError

from tools import nginx
from tools.programs import locate

ROOT = Path(__file__).parents[1]


def find(program: str) -> str:
    path = locate(program)
    if not path:
        raise click.ClickException(f"{program} is not installed. Your package manager has it.")
    return path


def wait_for_redis(url: str) -> None:
    for _ in range(100):
        try:
            with Redis.from_url(url) as client:
                client.ping()
        except RedisError:
            time.sleep(0.1)
        else:
            return
    raise click.ClickException("Redis did not start.")


@click.command(help=__doc__)
@click.option("--port", default=4443, help="nginx's port. The next three are used as well.")
@click.option(
    "--folder", type=Path, default=ROOT / ".cluster", help="For Redis's data and nginx's files."
)
def main(port: int, folder: Path) -> None:
    redis_program, nginx_program = find("redis-server"), find("nginx")
    folder = folder.resolve()
    folder.mkdir(exist_ok=True)
    server_ports, redis_port = [port + 1, port + 2], port + 3
    redis_url, url = f"redis://127.0.0.1:{redis_port}", f"https://localhost:{port}/wordroom"
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    with ExitStack() as running:

        def start(*command: object) -> "subprocess.Popen[bytes]":
            process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL)
            running.enter_context(process)
            running.callback(process.terminate)
            return process

        persistence = ["--dir", folder, "--appendonly", "yes", "--appendfsync", "always"]
        redis = start(redis_program, "--bind", "127.0.0.1", "--port", redis_port, *persistence)
        wait_for_redis(redis_url)
        for each in server_ports:
            flags = ["--host", "127.0.0.1", "--port", each, "--redis", redis_url]
            server = start(sys.executable, ROOT / "app.py", *flags)
            click.echo(f"Wordroom process {server.pid} is on port {each}.")
        proxy = start(nginx_program, *nginx.prepare(folder, port, server_ports))
        click.echo(f"Open {url}/ and accept its self-signed certificate. Ctrl-C stops it all.")
        # A Wordroom process may be killed, to watch the other take over.
        while redis.poll() is None and proxy.poll() is None:
            time.sleep(0.5)
        raise click.ClickException("Redis or nginx has stopped. Is one of the ports in use?")


if __name__ == "__main__":
    main()

"""Putting a server together, running it, and stopping it. Import this once an engine is made."""

import logging
import os
import signal
import socket
import sys
import time
from functools import partial
from typing import NoReturn

import click
from flask import Flask

from game.games import GAMES
from game.room.change import SharedWords
from game.server import network, own_desk
from game.server.greeting import greet
from game.server.memory import Collector
from game.server.options import Options
from game.server.this_computer import Computer
from game.service.rooms import payload_log
from game.storage.sqlite import SqliteStore
from game.storage.sqlite_file import StoreInUseError
from game.storage.store import StorageError, Store, UnusableStoreError
from game.transport.engines import Engine
from game.transport.listener import Listener
from game.web.app import build_app
from game.web.config import Config
from game.web.worker import Worker
from game.words.catalog import load_catalog
from game.words.dictionary import load_dictionary

_SECONDS_FOR_ANOTHER_TO_START = 10


class LaunchError(Exception):
    """The server cannot start. The message says what to do."""


def launch(options: Options, engine: Engine) -> None:
    """Serve until stopped. It returns only if it has opened the desk of a server that runs."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%X")
    if options.debug_payloads:
        payload_log.setLevel(logging.DEBUG)
    try:
        if options.open_desk:
            _serve_or_open_running(options, engine)
        else:
            _serve_until_stopped(options, engine)
    except (network.ListenError, UnusableStoreError, StorageError) as error:
        raise LaunchError(str(error)) from error


def _serve_or_open_running(options: Options, engine: Engine) -> None:
    give_up_at = time.monotonic() + _SECONDS_FOR_ANOTHER_TO_START
    while True:
        try:
            _serve_until_stopped(options, engine)
        except StoreInUseError:
            if url := own_desk.running_at(options.data_dir):
                break
            if time.monotonic() > give_up_at:
                raise
    click.echo(f"Wordroom is running already, in another window, at {url}")
    if not own_desk.open_in_browser(_link_to_desk(options, url)):
        sys.exit(1)


def _serve_until_stopped(options: Options, engine: Engine) -> NoReturn:
    capacity = network.raise_connection_limit()
    library = _load_library(options)
    store = _open_store(options)  # before the port, since it is what says that another is running
    listen = network.listen_from if options.open_desk else network.listen
    listener = listen(options.host, options.port)
    port = listener.getsockname()[1]
    url = network.own_url(options.host, port)
    if not options.redis:
        own_desk.note_address(options.data_dir, options.host, port)
    config = _configure(options, engine, port, capacity)
    app, _ = build_app(config, store, library)
    stop_signals = _catch_stop_signals()
    serve(engine, listener, app, capacity)
    _greet(options, config, port, library)
    if options.open_desk:
        engine.spawn(own_desk.open_in_browser, _link_to_desk(options, url))
    while not stop_signals:
        time.sleep(0.1)
    store.close()
    logging.shutdown()
    # Every change is already stored. Unwinding would wait for long polls, and would mark players
    # as having dropped out, when it is the server that has gone.
    os._exit(0)


def _link_to_desk(options: Options, url: str) -> str:
    try:
        return own_desk.link_to_desk(options.data_dir, url)
    except OSError as error:
        raise LaunchError(f"Cannot write in {options.data_dir}: {error.strerror}.") from error


def _load_library(options: Options) -> SharedWords:
    try:
        dictionary = load_dictionary(options.dictionary)
    except ValueError as error:
        raise LaunchError(str(error)) from error
    for offer in GAMES.values():
        offer.prepare(dictionary)
    return SharedWords(load_catalog(options.wordlists), dictionary)


def _open_store(options: Options) -> Store:
    if not options.redis:
        return SqliteStore(options.data_dir)
    from game.storage.redis import RedisStore  # slow to import, and most servers never need it

    return RedisStore(options.redis)


def _configure(options: Options, engine: Engine, port: int, capacity: int) -> Config:
    return Config(
        public_url=options.public_url,
        lan_urls=partial(network.lan_urls, options.host, port),
        redis_url=options.redis,
        data_dir=None if options.redis else options.data_dir,
        rate_limit=options.rate_limit,
        seed=options.seed,
        max_rooms=options.max_rooms,
        max_sockets=capacity * 9 // 10,  # the rest are for pages, and for saying "full"
        keep_days=options.keep_days,
        host_password=options.host_password,
        this_computer=Computer(options.data_dir),
        engine=engine,
    )


def serve(engine: Engine, listener: socket.socket, app: Flask, capacity: int) -> None:
    """Start serving in the background."""
    # The loop gives up the GIL at each system call, and by default waits 5 ms to get it back
    # from the thread that reads word lists.
    sys.setswitchinterval(0.0005)
    server = app.extensions["socketio"].server
    collector = Collector(server.eio.sockets, is_working=lambda: Worker.unfinished > 0)
    server.start_background_task(collector.watch)
    engine.spawn(Listener(engine, listener, app, capacity).accept_for_ever)


def _catch_stop_signals() -> list[int]:
    """A handler may run in the middle of anything, so it only takes note."""
    caught: list[int] = []
    numbers = [signal.SIGINT, signal.SIGTERM]
    # SIGHUP says that the terminal has closed. Under `nohup`, that is no reason to stop.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda received, frame: caught.append(received))
    return caught


def _greet(options: Options, config: Config, port: int, library: SharedWords) -> None:
    greet(
        network.own_url(options.host, port),
        [config.public_url] if config.public_url else config.lan_urls(),
        {
            "Dictionary": f"{library.dictionary.source} ({len(library.dictionary):,} words)",
            "Rooms are kept in": "Redis" if options.redis else str(options.data_dir),
        },
    )

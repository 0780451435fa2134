"""Rooms in Redis, shared by any number of server processes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from game.storage import format
from game.storage.store import Record, Roll, StorageError, UnusableStoreError

TIMEOUT_SECONDS = 0.7
LEASE_SECONDS = 3
_REST_SECONDS = 0.25  # after a failure, so that queued commands do not each wait their turn
_FORMAT, _DUE, _NODES, _PROBE = (f"wordroom:{key}" for key in ("format", "due", "nodes", "probe"))

_NOW = "local time = redis.call('TIME'); local now = time[1] + time[2] / 1e6\n"
# A hung Redis runs what was sent to it when it wakes. By then the player has been told that the
# command failed, so a write carries the time after which it must not happen.
_COMPARE = f"""{_NOW}
    if now > tonumber(ARGV[3]) then return redis.error_reply('the write arrived too late') end
    if (redis.call('HGET', KEYS[1], 'revision') or '0') ~= ARGV[2] then return 0 end
"""
_SAVE = f"""{_COMPARE}
    redis.call('HSET', KEYS[1], 'revision', ARGV[2] + 1, 'due', ARGV[4], 'data', ARGV[5])
    if ARGV[6] then redis.call('HSET', KEYS[1], 'words', ARGV[6]) end
    redis.call('ZADD', KEYS[2], ARGV[4], ARGV[1])
    return 1
"""
_DELETE = f"""{_COMPARE}
    redis.call('DEL', KEYS[1])
    redis.call('ZREM', KEYS[2], ARGV[1])
    return 1
"""
# Leases are dropped only by a process whose own is good: after an outage, all have run out.
_ATTEND = f"""{_NOW}
    local lease = tonumber(ARGV[2])
    if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or now) < now then
        for _, node in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
            redis.call('ZADD', KEYS[1], now + lease, node)
        end
    end
    local was_absent = redis.call('ZADD', KEYS[1], now + lease, ARGV[1])
    redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
    return {{tostring(now), was_absent, redis.call('ZRANGE', KEYS[1], 0, -1)}}
"""


def connect(url: str) -> Redis:
    """A client that fails quickly instead of retrying: a player is waiting."""
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
    return Redis.from_pool(pool)


class RedisStore:
    shared = True

    def __init__(self, url: str) -> None:
        try:
            self._redis: Any = connect(url)
            self._redis.set(_FORMAT, format.VERSION, nx=True)
            format.require_readable(int(self._redis.get(_FORMAT) or 0), "This Redis database")
            seconds, microseconds = self._redis.time()
        except (RedisError, ValueError) as error:
            raise UnusableStoreError(f"Cannot use Redis: {error}") from error
        self._clock_offset: float = seconds + microseconds / 1e6 - time.monotonic()
        self._scripts = {s: self._redis.register_script(s) for s in (_SAVE, _DELETE, _ATTEND)}
        self._resting_until = 0.0
        self._node: str | None = None

    def load(self, code: str) -> Record | None:
        with self._reach() as redis:
            revision, due, data = redis.hmget(_room_key(code), "revision", "due", "data")
        return Record(int(revision), float(due), data or b"") if revision else None

    def load_words(self, code: str) -> bytes | None:
        with self._reach() as redis:
            words: bytes | None = redis.hget(_room_key(code), "words")
        return words

    def save(self, code: str, record: Record, words: bytes | None = None) -> bool:
        extra = () if words is None else (words,)
        return self._write(_SAVE, code, record.revision - 1, record.due, record.data, *extra)

    def delete(self, code: str, revision: int) -> bool:
        return self._write(_DELETE, code, revision)

    def count(self) -> int:
        with self._reach() as redis:
            return int(redis.zcard(_DUE))

    def due_by(self, time: float) -> list[str]:
        with self._reach() as redis:
            return [code.decode() for code in redis.zrangebyscore(_DUE, "-inf", time)]

    def attend(self, node: str) -> Roll:
        self._node, asked_at = node, time.monotonic()
        with self._reach():
            now, was_absent, nodes = self._scripts[_ATTEND]([_NODES], [node, LEASE_SECONDS])
        self._clock_offset = float(now) - asked_at
        return Roll(frozenset(name.decode() for name in nodes), bool(was_absent))

    def check(self) -> None:
        with self._reach() as redis:
            redis.set(_PROBE, "ok")

    def close(self) -> None:
        if self._node:
            with suppress(StorageError), self._reach() as redis:
                redis.zrem(_NODES, self._node)
        self._redis.close()

    def _write(self, script: str, code: str, revision: int, *values: float | bytes) -> bool:
        not_after = time.monotonic() + self._clock_offset + TIMEOUT_SECONDS * 0.9
        with self._reach():
            keys = [_room_key(code), _DUE]
            return bool(self._scripts[script](keys, [code, revision, not_after, *values]))

    @contextmanager
    def _reach(self) -> Iterator[Any]:
        if time.monotonic() < self._resting_until:
            raise StorageError("Redis has just failed")
        try:
            yield self._redis
        except RedisError as error:
            self._resting_until = time.monotonic() + _REST_SECONDS
            raise StorageError(str(error)) from error


def _room_key(code: str) -> str:
    return f"wordroom:room:{code}"

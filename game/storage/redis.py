"""Records in Redis, shared by any number of server processes.

An owner is one hash. Its own record is the fields `data`, `revision` and `due`, and a part is
`PART`, `PART/revision` and `PART/due`. Two sorted sets for each kind hold the due times: one for
all its owners, and one for those of their parts that have a deadline.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.retry import Retry

from game.storage import format
from game.storage.store import (
    NEVER,
    ROOM,
    Record,
    Roll,
    StorageError,
    UnusableStoreError,
    Write,
    kind_of,
    owner_of,
)

TIMEOUT_SECONDS = 0.7
LEASE_SECONDS = 3
SCRUB_SECONDS = 60  # between rewrites of Redis's files, for each of which it forks
_REST_SECONDS = 0.25  # after a failure, so that queued commands do not each wait their turn
_FORMAT, _NODES, _PROBE = (f"wordroom:{key}" for key in ("format", "nodes", "probe"))

_NOW = "local time = redis.call('TIME'); local now = time[1] + time[2] / 1e6\n"
_FIELDS = """
    local function fields(key)
        local part = string.match(key, '/(.*)')
        if not part then return 'data', 'revision', 'due' end
        return part, part .. '/revision', part .. '/due'
    end
    -- Format 1 kept a room's list without a revision.
    local function revision_of(key)
        local data, revision = fields(key)
        return tonumber(redis.call('HGET', KEYS[1], revision)
            or redis.call('HEXISTS', KEYS[1], data))
    end
"""
# Takes pairs of a key and a revision.
_LOAD = f"""{_FIELDS}
    local changed = {{}}
    for at = 1, #ARGV, 2 do
        local key = ARGV[at]
        local revision = revision_of(key)
        if revision ~= tonumber(ARGV[at + 1]) then
            local data, _, due = fields(key)
            table.insert(changed, {{key, revision, redis.call('HMGET', KEYS[1], due, data)}})
        end
    end
    return changed
"""
# A hung Redis runs what was sent to it when it wakes. By then the player has been told that the
# command failed, so a write carries the time after which it must not happen. Next come a count,
# and that many pairs of a key and the revision that it must have.
_COMPARE = f"""{_NOW}{_FIELDS}
    if now > tonumber(ARGV[1]) then return redis.error_reply('the write arrived too late') end
    local rest = 3 + 2 * ARGV[2]
    for at = 3, rest - 1, 2 do
        if revision_of(ARGV[at]) ~= tonumber(ARGV[at + 1]) then return 0 end
    end
"""
# The rest are threes of a key, a due time (empty to delete the record) and the data.
_SAVE = f"""{_COMPARE}
    for at = rest, #ARGV, 3 do
        local key, time = ARGV[at], ARGV[at + 1]
        local data, revision, due = fields(key)
        local is_part = revision ~= 'revision'
        if time == '' then
            redis.call('HDEL', KEYS[1], data, revision, due)
        else
            local following = revision_of(key) + 1
            redis.call('HSET', KEYS[1], data, ARGV[at + 2], revision, following, due, time)
        end
        if time == '' or (is_part and time == 'inf') then
            redis.call('ZREM', KEYS[is_part and 3 or 2], key)
        else
            redis.call('ZADD', KEYS[is_part and 3 or 2], time, key)
        end
    end
    return 1
"""
_DELETE = f"""{_COMPARE}
    for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
        redis.call('ZREM', KEYS[3], ARGV[3] .. '/' .. field)
    end
    redis.call('DEL', KEYS[1])
    redis.call('ZREM', KEYS[2], ARGV[3])
    return 1
"""
# The marker only rises, so that an older server refuses what a newer one has touched.
_MARK = """
    local stored = tonumber(redis.call('GET', KEYS[1]) or 0)
    if stored < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
    return stored
"""
# Leases are dropped only by a process whose own is good: after an outage, all have run out.
_RENEW = f"""{_NOW}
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
_Value = str | bytes | float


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
            stored = self._redis.eval(_MARK, 1, _FORMAT, format.VERSION)
            format.require_readable(stored, "This Redis database")
            seconds, microseconds = self._redis.time()
        except (RedisError, ValueError) as error:
            raise UnusableStoreError(f"Cannot use Redis: {error}") from error
        self._clock_offset: float = seconds + microseconds / 1e6 - time.monotonic()
        self._scripts = {s: self._redis.register_script(s) for s in (_LOAD, _SAVE, _DELETE, _RENEW)}
        self._resting_until = self._next_scrub = 0.0
        self._scrub_wanted = False
        self._node: str | None = None

    def load(self, key: str) -> Record | None:
        return self.load_changed({key: 0}).get(key)

    def load_changed(self, known: Mapping[str, int]) -> dict[str, Record | None]:
        if not known:
            return {}
        with self._reach():
            changed = self._scripts[_LOAD]([_hash_of(next(iter(known)))], _flatten(known))
        return {
            key.decode(): Record(revision, float(due or NEVER), data or b"") if revision else None
            for key, revision, (due, data) in changed
        }

    def save(self, seen: Mapping[str, int], writes: Mapping[str, Write | None]) -> bool:
        values: list[_Value] = []
        for key, write in writes.items():
            values += (key, write.due, write.data) if write else (key, "", "")
        return self._write(_SAVE, seen, values)

    def delete(self, owner: str, revision: int) -> bool:
        return self._write(_DELETE, {owner: revision}, [])

    def parts(self, owner: str) -> list[str]:
        with self._reach() as redis:
            fields = {field.decode() for field in redis.hkeys(_hash_of(owner))}
        others = fields - {"data", "revision", "due"}
        return [f"{owner}/{field}" for field in others if not field.endswith(("/revision", "/due"))]

    def owners(self, kind: str = ROOM) -> list[str]:
        with self._reach() as redis:
            return [owner.decode() for owner in redis.zrange(_due_sets(kind)[0], 0, -1)]

    def count(self, kind: str = ROOM) -> int:
        with self._reach() as redis:
            return int(redis.zcard(_due_sets(kind)[0]))

    def due_by(self, time: float, kind: str = ROOM) -> list[str]:
        with self._reach() as redis:
            found = [redis.zrangebyscore(name, "-inf", time) for name in _due_sets(kind)]
        return [key.decode() for keys in found for key in keys]

    def scrub(self) -> None:
        """Only a rewrite gets old data out of Redis's files, so the next beat asks for one."""
        self._scrub_wanted = True

    def renew_lease(self, node: str) -> Roll:
        self._node, asked_at = node, time.monotonic()
        with self._reach():
            now, was_absent, nodes = self._scripts[_RENEW]([_NODES], [node, LEASE_SECONDS])
        self._clock_offset = float(now) - asked_at
        if self._scrub_wanted and asked_at >= self._next_scrub:
            self._rewrite_files()
        return Roll(frozenset(name.decode() for name in nodes), bool(was_absent))

    def check(self) -> None:
        with self._reach() as redis:
            redis.set(_PROBE, "ok")

    def close(self) -> None:
        if self._node:
            with suppress(StorageError), self._reach() as redis:
                redis.zrem(_NODES, self._node)
        self._redis.close()

    def _rewrite_files(self) -> None:
        self._scrub_wanted, self._next_scrub = False, time.monotonic() + SCRUB_SECONDS
        try:
            if self._redis.info("persistence")["aof_enabled"]:
                self._redis.bgrewriteaof()
            if self._redis.config_get("save")["save"]:
                self._redis.bgsave(schedule=True)
        except RedisError as error:  # a hosted Redis may forbid these, and that will not change
            self._scrub_wanted = not isinstance(error, ResponseError) or "in progress" in str(error)

    def _write(self, script: str, seen: Mapping[str, int], values: list[_Value]) -> bool:
        not_after = time.monotonic() + self._clock_offset + TIMEOUT_SECONDS * 0.9
        key = next(iter(seen))
        keys = [_hash_of(key), *_due_sets(kind_of(key))]
        with self._reach():
            arguments = [not_after, len(seen), *_flatten(seen), *values]
            return bool(self._scripts[script](keys, arguments))

    @contextmanager
    def _reach(self) -> Iterator[Any]:
        if time.monotonic() < self._resting_until:
            raise StorageError("Redis has just failed")
        try:
            yield self._redis
        except RedisError as error:
            self._resting_until = time.monotonic() + _REST_SECONDS
            raise StorageError(str(error)) from error


def _hash_of(key: str) -> str:
    owner = owner_of(key)
    return f"wordroom:{ROOM}:{owner}" if kind_of(key) == ROOM else f"wordroom:{owner}"


def _due_sets(kind: str) -> tuple[str, str]:
    owners = "wordroom:due" if kind == ROOM else f"wordroom:due:{kind}"
    return owners, f"{owners}:parts"


def _flatten(revisions: Mapping[str, int]) -> list[_Value]:
    return [value for pair in revisions.items() for value in pair]

import pytest
import redis

from game.storage.redis import RedisStore
from game.storage.sqlite import SqliteStore
from tests.support.desks import Teacher
from tests.support.redis import RedisServer
from tests.support.school import School


@pytest.fixture(scope="session")
def desk_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def either_world(request, make_world):
    if request.param == "sqlite":
        return make_world(SqliteStore(None))
    url = request.getfixturevalue("desk_redis").url
    with redis.Redis.from_url(url) as client:
        client.flushall()
    return make_world(RedisStore(url))


@pytest.fixture
def teacher(either_world):
    return Teacher(either_world)


@pytest.fixture
def school(world):
    return School(world, "Ana", "Ben A", "Ben K")

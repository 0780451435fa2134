import pytest

pytest.register_assert_rewrite("tests.support")


def pytest_configure():
    from tests.support.compiled import compile_routes_when_used

    compile_routes_when_used()


@pytest.fixture
def make_world():
    from tests.support.world import World

    made = []

    def make(*args, **config):
        made.append(World(*args, **config))
        return made[-1]

    yield make
    for world in made:
        world.store.close()


@pytest.fixture
def world(make_world):
    return make_world()

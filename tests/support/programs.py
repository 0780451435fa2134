"""Finding and running the other programs that some tests need."""

import os
import time

import pytest

from tools.programs import locate

PACKAGES = {"redis-server": "redis-server", "nginx": "nginx-light"}


def require(program):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if path := locate(program):
        return path
    package = PACKAGES.get(program, program)
    return unavailable(f"{program} is not installed: `apt install {package}`, or `brew install`")


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def wait_until(condition, seconds=20):
    """Poll another process until it has got somewhere, and return what the condition gave."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"still not true after {seconds} s: {condition}")
        time.sleep(0.02)
    return result

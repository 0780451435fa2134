"""Finding and running the other programs that some tests need."""

import os
import time

import pytest

from tools.programs import locate

ADVICE = {
    "nginx": "`apt install nginx-light`, or `brew install nginx`",
    "WebKitWebDriver": "`apt install webkit2gtk-driver`",
    "Xvfb": "`apt install xvfb`",
    "geckodriver": "`micromamba install -c conda-forge geckodriver`, or `brew install geckodriver`",
}


def require(program, *other_names):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    for name in (program, *other_names):
        if path := locate(name):
            return path
    advice = ADVICE.get(program, f"`apt install {program}`, or `brew install`")
    return unavailable(f"{program} is not installed: {advice}")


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

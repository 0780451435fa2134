"""A misspelt or forgotten flag would hide its element for good, and in silence."""

import re

from game.paths import STATIC, TEMPLATES
from game.room.modes import MODES

PHASES = ("lobby", "loading", "playing", "results")
# `data-when="…"`, a macro's `when="…"`, and a dictionary's `"data-when": "…"`.
WHEN = re.compile(r'when(?:=|": )"([^"{]*)"')
FLAGS_FUNCTION = re.compile(r"^(?:export )?function \w*[fF]lags\(.*?^}", re.MULTILINE | re.DOTALL)
KEY = re.compile(r'[{,]\s*(?://.*\s*)*"?([a-z][\w-]*)"?(?=:|,|\s*})')


def flags_set_by(script):
    """The keys of what its functions named `…flags` return, and the parts fetched on demand."""
    returned = [body.rpartition("return ")[2] for body in FLAGS_FUNCTION.findall(script)]
    return {*KEY.findall(" ".join(returned)), *re.findall(r'onDemand\(\s*"([\w-]+)"', script)}


def flags_used_by(template):
    words = " ".join(WHEN.findall(template)).split()
    return {word.removeprefix("!") for word in words}


def test_every_flag_in_a_template_is_set_by_a_script():
    known = {*PHASES, *(f"{kind}-{key}" for key in MODES for kind in ("mode", "chosen"))}
    for path in STATIC.glob("js/**/*.js"):
        known |= flags_set_by(path.read_text("utf-8"))
    unknown = {
        f"{path.name}: {flag}"
        for path in TEMPLATES.rglob("*.html")
        for flag in flags_used_by(path.read_text("utf-8")) - known
    }
    assert unknown == set()


def test_flags_are_read_from_scripts_and_templates():
    script = 'function ownFlags({ me }) {\n  return { a, "b-c": me.d, e: f(g) };\n}\nx = { h: 1 };'
    assert flags_set_by(script) == {"a", "b-c", "e"}
    template = '<p data-when="a !b-c">{{ command("x", when="e") }}'
    assert flags_used_by(template) == {"a", "b-c", "e"}

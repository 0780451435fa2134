"""The manual's examples run, and its reference matches the code."""

import json
import re

import msgspec
import pytest

from game.cli import main
from game.refusals import HTTP_STATUS
from game.room import settings
from game.rules.game import Game
from game.service.commands.table import COMMANDS
from tests.support.server import ROOT
from tests.support.world import LIBRARY

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "wordlists/README.md"]


def section(page, heading):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"^#+ {heading}\n(.*?)(?=^##+ |\Z)", text, re.MULTILINE | re.DOTALL)[1]


def example(page, heading):
    return re.search(r"```\w+\n(.*?)```", section(page, heading), re.DOTALL)[1]


def table(page, heading):
    """Each row's other cells, by the name in its first."""
    rows = re.findall(r"^\| `([^`]+)` \|(.*)\|$", section(page, heading), re.MULTILINE)
    return {name: [cell.strip() for cell in rest.split("|")] for name, rest in rows}


def fields_of(shape):
    return {each.name + ("" if each.required else "?") for each in msgspec.structs.fields(shape)}


def test_the_reference_has_every_command_with_its_fields():
    documented = table("protocol.md", "Commands")
    assert list(documented) == list(COMMANDS)
    for name in COMMANDS.keys() - {"settings"}:
        assert set(re.findall(r"`(.+?)`", documented[name][0])) == fields_of(COMMANDS[name].fields)


def test_the_reference_has_every_move_with_its_fields():
    moves = {}
    for game in Game.by_key.values():
        for name, shape in game.moves.items() if game.__module__.startswith("game.") else ():
            moves[name] = moves.get(name, set()) | fields_of(shape) - {"turn?"}
    documented = table("protocol.md", "Moves")
    assert {name: set(re.findall(r"`(.+?)`", row[0])) for name, row in documented.items()} == moves


def test_the_reference_has_every_error_with_its_status():
    errors = table("protocol.md", "Errors")
    assert {error: int(cells[0]) for error, cells in errors.items()} == HTTP_STATUS


def test_the_reference_has_every_setting_with_its_range_and_default():
    documented, defined = table("protocol.md", "Settings"), settings.definitions(LIBRARY)
    assert list(documented) == [setting.name for setting in defined]
    for setting in defined:
        values, default = documented[setting.name]
        assert default.split(";")[0].strip("`") == json.dumps(setting.default).strip('"')
        assert setting.widget != "number" or f"{setting.low} to {setting.high}" in values


def test_the_reference_has_every_route(world):
    routes = {
        f"{method} {rule.rule}".replace("<code>", "CODE").replace("<name>", "COMMAND")
        for rule in world.app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.endpoint.startswith(("api.", "report_api.", "wordlists."))
        and not rule.rule.startswith("/api/desk/")
    }
    assert set(table("protocol.md", "Transports")) == routes


def test_the_sample_state_has_the_real_fields(world):
    sample = json.loads(re.sub(r"//.*", "", example("protocol.md", "State")))
    (ana,), (ghost, _) = world.match(1), world.match(game="ghost")
    assert sample.keys() == ana.state.keys()
    assert sample["players"][0].keys() == ana.me.keys()
    assert sample["match"].keys() == ana.match.keys() | ghost.match.keys()
    assert sample["match"]["turn"].keys() == ana.turn.keys()
    ana.ok("finish")
    assert sample["results"].keys() == ana.state["results"].keys()
    assert sample["results"]["standings"][0].keys() == ana.standing.keys()


def test_every_flag_is_documented():
    assert list(table("deployment.md", "Flags")) == [flag.opts[0] for flag in main.params]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for target in re.findall(r"(?:^|`)make (\w+)", text, re.MULTILINE):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text(), target

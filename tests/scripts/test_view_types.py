"""The pages' types of the state are made from the server's."""

import re

import pytest

from game.room.modes import MODES
from tests.support.racing import CLUED
from tools import view_types


def declared(interface):
    """Its fields, and those of them that are always there."""
    body = re.search(rf"interface {interface} {{(.*?)^}}", view_types.declarations(), re.S | re.M)[
        1
    ]
    return set(re.findall(r"(\w+)\??:", body)), set(re.findall(r"(\w+):", body))


def test_the_file_is_up_to_date():
    written = view_types.TARGET.read_text(encoding="utf-8")
    assert written == view_types.declarations(), "run `make types`"


@pytest.mark.parametrize("mode", MODES)
def test_what_is_sent_has_the_fields_that_are_declared(world, mode):
    everyone = world.class_match(2, CLUED, mode=mode)
    states = [each.state for each in everyone]
    everyone[0].ok("finish")
    states += [each.state for each in everyone]
    matches = [state["match"] for state in states if state["match"]]
    assert matches
    for interface, sent in (("State", states), ("MatchView", matches)):
        possible, always = declared(interface)
        assert all(always <= each.keys() <= possible for each in sent)

"""The fault runs can fail, and they cover every command."""

import shutil
from collections import Counter
from contextlib import ExitStack, closing
from random import Random

from bench.faults import garble, kills
from bench.faults.lessons import Learners
from bench.processes import wordroom
from game.service.commands.table import COMMANDS


def test_every_command_is_garbled():
    assert set(COMMANDS) <= set(garble.COMMANDS)


def test_the_kill_run_notices_moves_that_were_lost(tmp_path):
    with wordroom(*kills.FLAGS) as server, ExitStack() as stack:
        groups = [stack.enter_context(closing(g)) for g in kills.gather(server.port, Random(1))]
        data = server.folder / "data"
        kills.play_until_killed(server, groups, 0)
        shutil.copytree(data, tmp_path / "earlier")
        server.start()
        assert [lost for group in groups for lost in group.losses(Counter())] == []

        for group in groups * 30:
            group.play_on()
        server.kill()
        shutil.rmtree(data)
        shutil.move(tmp_path / "earlier", data)
        server.start()
        losses = {group: group.losses(Counter()) for group in groups}

    assert all(losses.values())
    of_learners = " ".join(str(losses[g]) for g in groups if isinstance(g, Learners))
    assert "the room's report lacks" in of_learners
    assert "the class's report lacks" in of_learners

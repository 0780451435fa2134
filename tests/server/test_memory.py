import gc
import sys
import weakref

from game.server.memory import Collector


def test_old_garbage_is_collected_once_memory_has_grown_and_no_job_explains_it(monkeypatch):
    class Cycle:
        def __init__(self):
            self.itself = self

    for name in ("freeze", "set_threshold", "enable"):
        monkeypatch.setattr(gc, name, lambda *arguments: None)
    jobs, cycle = [], Cycle()
    collector = Collector(connections=[], is_working=lambda: bool(jobs))
    alive = weakref.ref(cycle)
    gc.collect()  # which makes it old
    del cycle
    collector.collect_if_grown()
    assert alive()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 2**40)
    jobs.append("a workbook")
    collector.collect_if_grown()
    assert alive()
    jobs.clear()
    collector.collect_if_grown()
    assert not alive()

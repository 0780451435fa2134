from game.service.alarms import Alarms, Tasks


class Stage:
    """Runs a room's task by hand. Each wait does the next thing in `script`, or else sleeps."""

    def __init__(self, *script):
        self.now, self.rings, self.tasks, self.script = 0, [], [], list(script)
        self.interrupted = False
        tasks = Tasks(lambda *task: self.tasks.append(task), lambda seconds: None, lambda: self)
        self.alarms = Alarms(tasks, lambda: self.now, self.ring)

    def run(self, due):
        self.alarms.set("BBBBBB", {"BBBBBB": due})
        function, *arguments = self.tasks[0]
        function(*arguments)
        assert (len(self.tasks), len(self.alarms)) == (1, 0)
        return self.rings

    def ring(self, key):
        self.rings.append(self.now)
        self.alarms.cancel("BBBBBB")

    def wait(self, seconds):
        if self.script:
            self.script.pop(0)(self.alarms)
        if not self.interrupted:
            self.now += seconds

    def set(self):
        self.interrupted = True

    def clear(self):
        self.interrupted = False


def test_an_alarm_rings_when_due_however_far_off():
    assert Stage().run(due=86_400) == [86_400]


def test_an_earlier_deadline_cuts_the_sleep_short():
    assert Stage(lambda alarms: alarms.set("BBBBBB", {"BBBBBB": 1})).run(due=20) == [1]


def test_a_later_deadline_does_not_ring_early():
    assert Stage(lambda alarms: alarms.set("BBBBBB", {"BBBBBB": 30})).run(due=20) == [30]


def test_a_cancelled_alarm_ends_its_task_at_once():
    stage = Stage(lambda alarms: alarms.cancel("BBBBBB"))
    assert (stage.run(due=20), stage.now) == ([], 0)


def test_a_clock_set_back_rings_instead_of_sleeping_on():
    stage = Stage(lambda alarms: setattr(stage, "now", -3600))
    assert stage.run(due=20) == [-3580]


def test_one_task_serves_a_room_and_its_boards():
    assert Stage(lambda alarms: alarms.set("BBBBBB", {"BBBBBB/b1": 5})).run(due=20) == [5]

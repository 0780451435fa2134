"""A person's browser, driven in the game's own words."""

import re

from playwright.sync_api import expect

from tests.support.clients import HttpClient
from tools.tour import take_seat

PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SCREENS = {"lobby": "#lobby", "loading": "#loading", "playing": "#match", "results": "#results"}


class Device:
    def __init__(self, context, url):
        self.url = url
        self._errors = []
        self._tolerated = []
        context.on("console", self._heard)
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        self.page = context.new_page()

    def _heard(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    def tolerate(self, *patterns):
        """Chromium logs each failed request as an error. A test names those that it causes."""
        self._tolerated += patterns
        return self

    def problems(self):
        return [e for e in self._errors if not any(re.search(p, e) for p in self._tolerated)]

    def new_tab(self):
        return Device(self.page.context, self.url).tolerate(*self._tolerated)

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def open(self, path="/"):
        self.page.goto(self.url + path)
        expect(self("html")).to_have_class(re.compile("is-live"))
        return self

    @property
    def code(self):
        return self("main").get_attribute("data-code")

    def create(self, name):
        self.open()("#creator").fill(name)
        self.press("Create a room")
        return self.sees("lobby")

    def host_a_class(self, mode="turns"):
        self.open().press("Host a class")
        return self.sees("lobby").choose(mode)

    def choose(self, mode):
        """Pick a mode's card. Its commands arrive in order, so there is no need to wait."""
        self(f"[name=mode][value={mode}]").check()
        return self

    def unfold(self):
        """Open "More settings" and "This room", which the calm lobby keeps one press away."""
        self(".column-side details").evaluate_all("(all) => all.map((each) => each.open = true)")
        return self

    def ask_to_join(self, code, name):
        self.open(f"/r/{code}")("#name").fill(name)
        self("#join-form .btn-primary").click()
        return self

    def join(self, code, name):
        self.ask_to_join(code, name)
        expect(self("#leave")).to_be_visible()
        return self

    def sit(self, client):
        """Take over the seat that a script made."""
        take_seat(self.page, self.url, client.code, client.token)
        return self

    def sees(self, phase):
        expect(self(f"html.is-live {SCREENS[phase]}")).to_be_visible()
        return self

    @property
    def banner(self):
        return self("#turn h1")

    def has_the_turn(self):
        expect(self.banner).to_have_text(re.compile("Your turn!|Vote now!"))
        return self

    def key(self, letter):
        return self(f"#keyboard [data-key='{letter}']")

    def play(self, letter):
        self.has_the_turn().key(letter).click()

    def solve(self, word):
        self.has_the_turn()(".solve input").fill(word)
        self.press("Solve")

    def type_line(self, line):
        self("#command").fill(line)
        self("#command").press("Enter")

    def shows_word(self, blanks):
        tiles = ["" if letter == "_" else letter.upper() for letter in blanks.replace(" ", "")]
        expect(self(".board:visible .tile")).to_have_text(tiles)

    def row(self, people, name):
        return self(f"#{people} .person").filter(has=self.page.get_by_text(name, exact=True))


def in_turn_order(*devices):
    """The devices, which joined in the order given, starting from the one that has the turn."""
    for each in devices:
        each.sees("playing")
    first = [each.banner.inner_text() for each in devices].index("Your turn!")
    return devices[first:] + devices[:first]


def new_room(url, *words, name="Ana", role="player", **settings):
    """A script's room with these words, in which nothing happens by the clock."""
    untimed = {"turn_seconds": None, "break_seconds": None, "load_seconds": 60}
    words = list(words or ["banana"])
    settings = untimed | settings
    return HttpClient(url).create(name, role=role, words=words, settings=settings, autoload=False)


def solo_match(device, *words, **settings):
    """Put a device in a match of its own. Returns a script that holds the same seat."""
    ana = new_room(device.url, *words, **settings)
    ana.ok("start")
    device.sit(ana).has_the_turn()
    return ana


def overflow(page):
    """How many pixels the page can be scrolled sideways."""
    return page.evaluate("document.documentElement.scrollWidth - document.body.clientWidth")

"""No template shows a word that the catalogues cannot reach."""

import re
from html.parser import HTMLParser

from jinja2 import Environment, nodes

from game.paths import TEMPLATES


class BareText(HTMLParser):
    """Collects the words that a template shows without passing them to `_`."""

    READ_ALOUD = ("aria-label", "title", "placeholder", "alt")
    # The position of the text among each macro's arguments.
    MACROS = (("command", 1), ("dialog", 1), ("people", 1), ("tiles", 1), ("level_select", 1))

    def __init__(self, source):
        super().__init__()
        self.texts, self._kept_by = [], None
        jinja = Environment()
        source = re.sub("{% block page_class %}.*", "", source)
        self.feed("".join(text for _, kind, text in jinja.lex(source) if kind == "data"))
        self.close()
        for call in jinja.parse(source).find_all(nodes.Call):
            position = dict(self.MACROS).get(getattr(call.node, "name", None))
            shown = call.args[position : position + 1] if position else []
            shown += [each.value for each in call.kwargs if each.key == "confirm"]
            self.texts += [each.value for each in shown if isinstance(each, nodes.Const)]

    def handle_starttag(self, tag, attrs):
        self.texts += [value or "" for name, value in attrs if name in self.READ_ALOUD]
        if ("translate", "no") in attrs and tag != "input":
            self._kept_by = self._kept_by or tag

    def handle_endtag(self, tag):
        if tag == self._kept_by:
            self._kept_by = None

    def handle_data(self, data):
        # A macro that writes attributes has no tag around them.
        if not self._kept_by and '="' not in data:
            self.texts.append(data)

    @property
    def words(self):
        return [text.strip() for text in self.texts if re.search(r"\b(?!Wordroom)[^\W\d]{2}", text)]


def test_no_template_has_bare_text():
    sample = (
        """<p title="Tip">{{ _("Fine") }} bare <b translate="no">Ana</b>{{ dialog(1, "Hi") }}"""
    )
    assert BareText(sample).words == ["Tip", "bare", "Hi"]
    bare = {
        path.name: words
        for path in TEMPLATES.rglob("*.html")
        # The arena is a programmer's tool on the command line, and all of it is in English.
        if path.parent.name != "arena" and (words := BareText(path.read_text("utf-8")).words)
    }
    assert not bare, bare

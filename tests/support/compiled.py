"""Thousands of tests each build an app. These spare them compiling the same things again."""

from functools import cache, partial

from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def compile_routes_when_used():
    """Werkzeug compiles two functions for each route, which only `url_for` calls."""
    compile_now = Rule._compile_builder

    def compile_later(rule, append_unknown):
        builder = cache(partial(compile_now, rule, append_unknown))
        return lambda *args, **values: builder()(*args, **values)

    Rule._compile_builder = compile_later

"""The classroom filter."""

import re

from anyascii import anyascii

from game.words.blocklists import read_terms

_BLOCKED = read_terms("blocked")
_RUDE = _BLOCKED | read_terms("rude")
_UNSUITABLE = _RUDE | read_terms("unsuitable")


def is_blocked(word: str) -> bool:
    return word.lower() in _BLOCKED


def is_unsuitable(word: str) -> bool:
    return word.lower() in _UNSUITABLE


def is_rude(text: str) -> bool:
    return not _RUDE.isdisjoint(re.findall("[a-z]+", anyascii(text).lower()))

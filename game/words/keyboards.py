"""The keys on offer for a word: enough to spell it, among too many to give it away."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random

from game.words.languages import written_in
from game.words.letters import (
    KANA_SCRIPTS,
    LATIN,
    Spelling,
    is_letter,
    script_of,
    without_asides,
)

HAND_SIZE = 30  # keys for one word, where a script has too many characters to show them all
_FEWEST_DECOYS = 10
_MOST_STOCKED = 200
_DEALT_SCRIPTS = frozenset({"CJK", "ETHIOPIC"})
_JAPANESE = KANA_SCRIPTS | {"CJK"}
_KANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん"
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゔぁぃぅぇぉっゃゅょ"
)
# A beginner's characters that are written alike in Japanese and in both forms of Chinese.
_COMMON_HAN = (
    "一二三四五六七八九十百千人大小中上下左右山川水火木金土日月年天雨花草竹米茶牛羊犬手足口目耳心"
    "力子女男父母友王先生名文字本白早明今午外北南西出入立休行走看食来去有多少高安新古好工田石肉衣"
)
# In a shorter list, one unusual key would point at the word that needs it.
_SHORT_LIST = 10
_UNUSUAL_LATIN = "ñßæœø"
_BLOCK = 128  # Unicode keeps a script's letters together, in blocks of about this size


def letters_of(words: Sequence[str]) -> str:
    """Each different letter of a list, as it is written."""
    return "".join(sorted(filter(is_letter, set(without_asides("\n".join(words))))))


def wants_katakana(letters: str) -> bool:
    """A list with no hiragana has katakana keys. In any other, hiragana keys fill both."""
    return KANA_SCRIPTS.intersection(map(script_of, letters)) == {"KATAKANA"}


def stock_keys(letters: str, list_length: int, spelling: Spelling) -> str:
    """The keys of a list with these letters, from which each word's keyboard is made."""
    stock = ""
    for script, used in _by_script(letters, spelling).items():
        if script in _DEALT_SCRIPTS:
            stock += used[:: len(used) // _MOST_STOCKED + 1]
            continue
        usual = _usual_keys(script, used, spelling)
        if unusual := _without(used, usual):
            # A letter from another language brings along the rest of that language's.
            unusual += _best_fit(script, unusual, spelling)
            if list_length < _SHORT_LIST:
                spare = _UNUSUAL_LATIN if script == "LATIN" else _neighbours(unusual[0], spelling)
                unusual += _without(spare, usual)[: len(_UNUSUAL_LATIN)]
        stock += usual + _without(sorted(unusual), usual)
    return stock


def keyboard(needed: str, stock: str, spelling: Spelling) -> str:
    """The keys, in order, for a word that needs these ones."""
    keys = dict(_alphabets(stock + _without(needed, stock), spelling))
    if _DEALT_SCRIPTS.isdisjoint(map(script_of, needed)):
        return "".join(keys.values())
    # Kana beside Chinese characters are dealt with them, since both in full fit no phone.
    kana = "".join(keys.pop(script, "") for script in sorted(KANA_SCRIPTS))
    alphabets = "".join(keys.values())
    return alphabets + _hand(_without(needed, alphabets), stock, kana, spelling)


def is_foreign(letter: str, keys: str) -> bool:
    """Whether a letter is of a script that none of these keys are."""
    script = script_of(letter)
    alike = _JAPANESE if script in _JAPANESE else {script}
    return alike.isdisjoint(map(script_of, keys))


@lru_cache(maxsize=256)  # most words need no key that their list's stock lacks
def _alphabets(letters: str, spelling: Spelling) -> Mapping[str, str]:
    """The keys of each script that is shown in full."""
    return {
        script: _without(_usual_keys(script, used, spelling) + used)
        for script, used in _by_script(letters, spelling).items()
        if script not in _DEALT_SCRIPTS
    }


def _hand(needed: str, stock: str, kana: str, spelling: Spelling) -> str:
    """A word's own characters among decoys, which are the list's other ones while those last."""
    rng = Random(needed)  # with new decoys at each try, the keys that stayed would be the word

    def shuffled(keys: Iterable[str]) -> str:
        spare = _without(keys, needed)
        return "".join(rng.sample(spare, len(spare)))

    dealt = [key for key in needed + stock if script_of(key) in _DEALT_SCRIPTS]
    common = _COMMON_HAN if script_of(dealt[0]) == "CJK" else _neighbours(dealt[0], spelling)
    size = max(HAND_SIZE, len(needed) + _FEWEST_DECOYS)
    # Every word of a list with kana gets about as many, whether it needs any or not.
    kana_decoys = shuffled(kana)[: max(size // 3 - sum(key in kana for key in needed), 3)]
    hand = _without(needed + kana_decoys + shuffled(dealt) + shuffled(common))
    return "".join(sorted(hand[:size]))


def _usual_keys(script: str, used: str, spelling: Spelling) -> str:
    if spelling.own and script_of(spelling.own[0]) == script:
        return _keys(spelling.own + spelling.accented, spelling)
    if script == "LATIN":
        return LATIN
    if script in KANA_SCRIPTS:
        return _keys(_KANA, spelling)
    return _best_fit(script, used, spelling) or "".join(sorted(_neighbours(used[0], spelling)))


def _best_fit(script: str, used: str, spelling: Spelling) -> str:
    """The keys of the language that has most of these, or none if no language has any."""
    choices = (_keys(each.alphabet + each.accented, spelling) for each in written_in(script))
    return max(("", *choices), key=lambda keys: len(set(used).intersection(keys)))


def _neighbours(letter: str, spelling: Spelling) -> str:
    """The keys of the letters that Unicode keeps beside this one, the nearest first."""
    start = ord(letter) // _BLOCK * _BLOCK
    nearest = sorted(range(start, start + _BLOCK), key=lambda code: abs(code - ord(letter)))
    letters = filter(is_letter, map(chr, nearest))
    return _keys(
        "".join(each for each in letters if script_of(each) == script_of(letter)), spelling
    )


def _by_script(letters: str, spelling: Spelling) -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for key in spelling.keys(letters):
        found[script_of(key)] += key
    return found


@lru_cache(maxsize=256)
def _keys(letters: str, spelling: Spelling) -> str:
    return spelling.keys(letters)


def _without(keys: Iterable[str], unwanted: str = "") -> str:
    """Each of the keys once, in order, but for the unwanted."""
    return "".join(key for key in dict.fromkeys(keys) if key not in unwanted)

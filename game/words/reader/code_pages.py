"""Guessing the code page of a file that is not Unicode.

General detectors need running prose. A word list may hold three accented letters in all, so we
first ask, for each common code page, how much its reading looks like the words of some language.
"""

import math
import re
from collections import Counter
from typing import NamedTuple


class _CodePage(NamedTuple):
    encoding: str
    languages: tuple[str, ...]  # Each language's letters beyond ASCII, the commonest first.
    handicap: float  # How much better than the likeliest code page it has to fit.


_WESTERN = (
    *("éèàêçôîâûùœïëü", "óíáéñúü", "üäöß", "ãçéáíóêõúâôà"),
    *("àèùòìé", "äåö", "åøæé", "ëéïèö", "àéèóíòçúïü", "ðáíóþæöúéý"),
)
_CENTRAL = ("łęążóśćńź", "íáěéřžýčšůúňťďó", "áéöóőíüúű", "ăîşţâ", "čšžćđ", "áíčýéžšúľťôňäď")
_CYRILLIC = ("оаеинтрслвкмдпуяыьгзбчйхжшюцщэфёъ", "оаніиевртсклудмпязьбгчхйцжшюїєщфґ")
_CODE_PAGES = (
    _CodePage("cp1252", _WESTERN, 0),
    _CodePage("cp1251", _CYRILLIC, 1),
    _CodePage("cp1253", ("αοιτερνσκλμπςηυάίόέγήύδωχθφβώξζψϊϋΐ",), 1),
    _CodePage("mac_roman", _WESTERN, 2),
    _CodePage("koi8_r", _CYRILLIC, 3),
    _CodePage("cp1250", _CENTRAL, 3),
    _CodePage("cp1254", ("ıüşçğöİâ",), 3),
    _CodePage("cp850", _WESTERN, 4),
    _CodePage("cp866", _CYRILLIC, 4),
    _CodePage("cp1255", ("יוהלמראתבשנעדקחכםפסגטצןזךףץ",), 5),
    _CodePage("cp1256", ("اليمونرتبةعدسفهكقأحجشطصىخإزضثذغئءظؤآ",), 5),
)
# The characters of everyday words, as the first and last that each standard sets apart for them.
_EVERYDAY = {
    "cp949": ((b"\xb0\xa1", b"\xc8\xfe"),),
    "cp932": ((b"\x81\x41", b"\x83\x96"), (b"\x88\x9f", b"\x98\x72")),
    "gb18030": ((b"\xa1\xa1", b"\xa3\xbf"), (b"\xa8\xa1", b"\xa8\xba"), (b"\xb0\xa1", b"\xd7\xf9")),
    "euc_jp": ((b"\xa1\xa1", b"\xa5\xf6"), (b"\xb0\xa1", b"\xcf\xd3")),
    "big5": ((b"\xa1\x40", b"\xa1\x7e"), (b"\xa4\x40", b"\xc6\x7e")),
}
_WIDE_CHARACTER_COST = 6.6  # For its two bytes together.
_WIDE_HANDICAP = 4.0
_INSIDE_A_LATIN_WORD = re.compile("[a-zA-Z][\u3040-\ud7a3]|[\u3040-\ud7a3][a-zA-Z]")

_PUNCTUATION = frozenset("\xa0’‘“”„«»–—…•¿¡°€£")
_PUNCTUATION_COST = 3.5
_ODDITY_COST = 9.0
_POOR_FIT = 6.0  # Mean cost of a byte, past which none of our code pages is believable.
_SAMPLE_BYTES = 2000
# Cyrillic and Greek code pages look alike, but only Greek has just one stress in every word.
_STRESSED = re.compile(r"\b[Α-Ω]?[α-ω]*+[Ά-Ώάέήίόύώ][α-ωϊϋ]*+\b")
_STRESS_REWARD = 2.0
_ODD_SPELLING = re.compile(
    "|".join(
        (
            "[a-zA-Z][\u0370-\u06ff]|[\u0370-\u06ff][a-zA-Z]",  # Two scripts in one word.
            "[À-ž]{3}",
            "[a-zß-ÿά-ώа-џ][À-ÞŒŠŽŸΆ-ΫЀ-Я]|[À-ÞŒŠŽŸ](?=[À-Þ][a-z])",  # A capital inside a word.
            r"\b[ά-ώа-џ](?=[Ά-ΫЀ-Я])",
            r"(?<=\w)[‘“„«¿¡•€£…°](?=\w)|(?<!\S)[’”](?=\w)|(?<=\w)[”»–—](?=\w)|(?<=\w)[¿¡‘„•]",
            r"ς\w|σ\b",  # Greek has a final sigma, and one stress in a word of several syllables.
            r"[άέήίόύώ]\w{0,20}[άέήίόύώ]|\b(?=\w{0,9}[αεηιουω][^\Wαεηιουω]{1,3}[αεηιουω])[α-ω]++\b",
            r"\b[ьъы]|[аеиоуыэюя][ьъы]|[бвгджзклмнпрстфхцчшщ](?:й|[бвгджзклмнпрстфхцчшщ]{4})",
            r"[ךםןףץ]\w|[כמנצ]\b",  # Hebrew's final forms.
        )
    )
)


def guess_code_page(data: bytes) -> str | None:
    """The encoding that the bytes most likely have, if they are text at all."""
    sample = _words_beyond_ascii(data)
    costs = {page.encoding: _cost(sample, page) for page in _CODE_PAGES}
    costs |= {encoding: _east_asian_cost(sample, encoding) for encoding in _EVERYDAY}
    best = min(costs, key=costs.__getitem__)
    unusual_bytes = sum(byte > 127 for byte in sample)
    if unusual_bytes < 8 or costs[best] < _POOR_FIT * unusual_bytes:
        return best
    return _ask_detector(data)


def _words_beyond_ascii(data: bytes) -> bytes:
    found = bytearray()
    for start in range(0, len(data), _SAMPLE_BYTES):
        chunk = data[start : start + _SAMPLE_BYTES]
        if not chunk.isascii():
            found += b" ".join(word for word in chunk.split() if not word.isascii()) + b" "
        if len(found) >= _SAMPLE_BYTES:
            break
    return bytes(found)


def _cost(sample: bytes, page: _CodePage) -> float:
    """Roughly the negative log-likelihood of the sample in this code page's best language."""
    text = sample.decode(page.encoding, "replace")
    counts = Counter(char for char in text if not char.isascii())
    letters = min(
        sum(count * _character_cost(char, language) for char, count in counts.items())
        for language in page.languages
    )
    oddities = _ODDITY_COST * len(_ODD_SPELLING.findall(text))
    return page.handicap + letters + oddities - _STRESS_REWARD * len(_STRESSED.findall(text))


def _character_cost(char: str, language: str) -> float:
    if char in _PUNCTUATION:
        return _PUNCTUATION_COST
    rank = max(language.find(char), language.find(char.lower()))
    if rank < 0:
        return _ODDITY_COST
    # Letter frequencies fall off about geometrically with rank.
    slope = 3.5 / len(language)
    return rank * slope - math.log(1 - math.exp(-slope)) + 0.5 * char.isupper()


def _east_asian_cost(sample: bytes, encoding: str) -> float:
    """An alphabet's words, read two bytes at a time, end in half a character or in rare ones."""
    text = sample.decode(encoding, "replace")
    wide = [char.encode(encoding, "replace") for char in text if not char.isascii()]
    rare = sum(not any(low <= code <= high for low, high in _EVERYDAY[encoding]) for code in wide)
    oddities = 2 * rare + len(_INSIDE_A_LATIN_WORD.findall(text))
    return _WIDE_HANDICAP + _WIDE_CHARACTER_COST * len(wide) + _ODDITY_COST * oddities


def _ask_detector(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Seldom needed, and slow to import.

    sample = data[: data.rfind(b"\n", 0, 8 * _SAMPLE_BYTES) + 1] or data[: 8 * _SAMPLE_BYTES]
    encodings = [*_EVERYDAY, "cp874", *(page.encoding for page in _CODE_PAGES)]
    match = from_bytes(sample, cp_isolation=encodings).best()
    return match.encoding if match else None

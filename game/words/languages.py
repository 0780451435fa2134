"""The languages whose letters and articles the game knows, and a guess at a list's language."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from game.words.letters import LATIN, Spelling, script_of, without_asides

AUTO = "auto"
_LONGEST_TAG = 35
_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*", re.ASCII | re.IGNORECASE)
_FIRST_WORD = re.compile(r"\w+(?:'(?=\w)|(?= \w))")
_WORDS_SAMPLED = 200
_SHARE_OF_WORDS = 0.1  # with less to go on than this, a list is English with some loan words


@dataclass(frozen=True)
class Language:
    tag: str
    name: str  # in the language itself
    alphabet: str  # its own letters in order; empty where the script says it all
    accented: str = ""  # letters that it counts as another letter with an accent
    articles: str = ""  # and its word for the "to" of a verb


def _latin(**following: str) -> str:
    """The letters a to z, with a language's own after those that they follow."""
    return "".join(letter + following.get(letter, "") for letter in LATIN)


# Where two fit a list equally well, the earlier is suggested.
_LANGUAGES = (
    Language("en", "English", LATIN, "", "the a an to"),
    Language("es", "Español", _latin(n="ñ"), "áéíóúü", "el la los las un una unos unas"),
    Language("fr", "Français", _latin(z="æœ"), "àâçéèêëîïôùûüÿ", "le la les l' un une des du"),
    Language("de", "Deutsch", _latin(z="äöüß"), "", "der die das ein eine zu"),
    Language("it", "Italiano", LATIN, "àèéìòù", "il lo la i gli le l' un uno una un'"),
    Language("pt", "Português", LATIN, "áàâãçéêíóôõú", "o a os as um uma"),
    Language("nl", "Nederlands", LATIN, "éèëïöü", "de het een te"),
    Language("sv", "Svenska", _latin(z="åäö"), "é", "en ett att"),
    Language("da", "Dansk", _latin(z="æøå"), "é", "en et at"),
    Language("nb", "Norsk", _latin(z="æøå"), "éô", "en ei et å"),
    Language("fi", "Suomi", _latin(z="åäö"), "šž"),
    Language("tr", "Türkçe", "abcçdefgğhıijklmnoöprsştuüvyz", "âîû"),
    Language("pl", "Polski", _latin(a="ą", c="ć", e="ę", l="ł", n="ń", o="ó", s="ś", z="źż")),
    Language("cs", "Čeština", _latin(c="č", r="ř", s="š", z="ž"), "áďéěíňóťúůý"),
    Language("sk", "Slovenčina", _latin(a="ä", c="č", o="ô", s="š", z="ž"), "áďéíĺľňóŕťúý"),
    Language("hr", "Hrvatski", _latin(c="čć", d="đ", s="š", z="ž")),
    Language("sl", "Slovenščina", _latin(c="č", s="š", z="ž")),
    Language("hu", "Magyar", _latin(a="á", e="é", i="í", o="óöő", u="úüű"), "", "a az egy"),
    Language("ro", "Română", _latin(a="ăâ", i="î", s="ș", t="ț"), "", "un o a"),
    Language("ca", "Català", LATIN, "àçéèíïóòúü", "el la els les l' un una"),
    Language("is", "Íslenska", "aábdðeéfghiíjklmnoóprstuúvxyýþæö", "", "að"),
    Language("et", "Eesti", "abcdefghijklmnopqrsšzžtuvwõäöüxy"),
    Language("lv", "Latviešu", "aābcčdeēfgģhiījkķlļmnņoprsštuūvzž"),
    Language("lt", "Lietuvių", "aąbcčdeęėfghiįyjklmnoprsštuųūvzž"),
    Language("az", "Azərbaycanca", "abcçdeəfgğhxıijkqlmnoöprsştuüvyz"),
    Language(
        "vi",
        "Tiếng Việt",
        "aăâbcdđeêghiklmnoôơpqrstuưvxy",
        "àảãáạằẳẵắặầẩẫấậèẻẽéẹềểễếệìỉĩíịòỏõóọồổỗốộờởỡớợùủũúụừửữứựỳỷỹýỵ",
    ),
    Language("ga", "Gaeilge", LATIN, "áéíóú", "an na"),
    Language("cy", "Cymraeg", LATIN, "âêîôûŵŷ", "y yr"),
    Language("la", "Latina", LATIN, "āēīōūȳ"),
    Language("ru", "Русский", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
    Language("uk", "Українська", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
    Language("be", "Беларуская", "абвгдеёжзійклмнопрстуўфхцчшыьэюя"),
    Language("bg", "Български", "абвгдежзийклмнопрстуфхцчшщъьюя"),
    Language("sr", "Српски", "абвгдђежзијклљмнњопрстћуфхцчџш"),
    Language("mk", "Македонски", "абвгдѓежзѕијклљмнњопрстќуфхцчџш"),
    Language(
        "el", "Ελληνικά", "αβγδεζηθικλμνξοπρστυφχψω", "άέήίϊΐόύϋΰώ", "ο η το οι τα ένας μια ένα"
    ),
    Language("hy", "Հայերեն", "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքևօֆ"),
    Language("ka", "ქართული", "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ"),
    Language("he", "עברית", "אבגדהוזחטיכלמנסעפצקרשת"),
    Language("ar", "العربية", "ابتثجحخدذرزسشصضطظعغفقكلمنهويءةى", "أإآؤئ", "ال"),
    Language("fa", "فارسی", "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیء", "آأؤئ"),
    Language("ur", "اردو", "ابپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوہھءیے", "آؤئ"),
    Language("hi", "हिन्दी", "अआइईउऊऋएऐऑओऔकखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह"),
    Language("th", "ไทย", "กขฃคฅฆงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรฤลวศษสหฬอฮะาำเแโใไ"),
    Language(
        "ko",
        "한국어",
        "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ",
    ),
    Language("ja", "日本語", ""),
    Language("zh", "中文", ""),
)
LANGUAGES = {language.tag: language for language in _LANGUAGES}
_OTHER_TAGS = {"no": "nb", "nn": "nb", "iw": "he", "bs": "hr"}
_BY_SCRIPT_ALONE = {"HANGUL": "ko", "HIRAGANA": "ja", "KATAKANA": "ja", "CJK": "zh"}


def is_language_tag(text: object) -> bool:
    """Whether this has the shape of a BCP 47 tag, such as `de` or `pt-BR`."""
    return isinstance(text, str) and len(text) <= _LONGEST_TAG and bool(_TAG.fullmatch(text))


def language_of(tag: str | None) -> Language | None:
    """What is known of a tag's language, whatever its region."""
    primary = (tag or "").partition("-")[0].lower()
    return LANGUAGES.get(_OTHER_TAGS.get(primary, primary))


def spelling_of(tag: str, *, strict: bool, katakana: bool = False) -> Spelling:
    """How a language is spelled. With none, only what holds for every language is assumed."""
    if language := language_of(tag):
        return Spelling(strict, language.alphabet, language.accented, katakana)
    return Spelling(strict, katakana=katakana)


def written_in(script: str) -> list[Language]:
    return [each for each in _LANGUAGES if each.alphabet and script_of(each.alphabet[0]) == script]


def suggest_language(words: Sequence[str]) -> str | None:
    """The tag that a list's script, letters and articles point to, or None if they do not."""
    sample = words[:: len(words) // _WORDS_SAMPLED + 1]
    text = without_asides("\n".join(sample)).replace("İ", "ı").replace("’", "'").lower()
    letters = {char: count for char, count in Counter(text).items() if char.isalpha()}
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        scripts[script_of(letter)] += count
    if not scripts:
        return None
    script = max(scripts, key=scripts.__getitem__)
    if script == "CJK" and (scripts["HIRAGANA"] or scripts["KATAKANA"]):
        return "ja"
    if script in _BY_SCRIPT_ALONE:
        return _BY_SCRIPT_ALONE[script]

    signs = Counter({char: count for char, count in letters.items() if char not in LATIN})
    articles = Counter(found[0] for found in map(_FIRST_WORD.match, text.split("\n")) if found)

    def evidence(language: Language) -> int:
        own = sum(signs[letter] for letter in language.alphabet + language.accented)
        return own + sum(articles[article] for article in language.articles.split())

    best = max(written_in(script), key=evidence, default=None)
    return best.tag if best and evidence(best) >= _SHARE_OF_WORDS * len(sample) else None

"""Lists as language teachers publish them: many columns, sections, cards and grammar."""

import pytest

from game.phrases import english
from game.words.entries import Entry
from game.words.reader import UnreadableError
from tests.words.reading import doubts, read, shown

NOUNS = "Artikel|Nomen|Plural|Englisch\nder|Hund|Hunde|dog\ndie|Katze|Katzen|cat\ndas|Ei|Eier|egg"
CAPITALS = "Continent,Country,Capital\nEurope,Spain,Madrid\nEurope,Italy,Rome\nAsia,Japan,Tokyo"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NOUNS, "der Hund=dog; die Katze=cat; das Ei=egg"),
        (CAPITALS, "Spain=Madrid; Italy=Rome; Japan=Tokyo"),
        (NOUNS.replace("|", ", "), "der Hund=dog; die Katze=cat; das Ei=egg"),
        ("猫, māo, cat\n马, mǎ, horse", "猫=cat; 马=horse"),
        ("cat,māo,猫\nhorse,mǎ,马", "cat=猫; horse=马"),
        ('Pets\n"#columns:Meaning"\t"Word"\n"cat"\t"chat"', "chat=cat"),
        ("Hund,Hunde,dog\nUhr,Uhren,clock", "Hund=dog; Uhr=clock"),
        ("שלום,shalom,peace\nספר,sefer,book", "שלום=peace; ספר=book"),
        ("target_word,source_word\ngato,cat\nsol,sun", "gato=cat; sol=sun"),
        ("prompt,answer,hint\nbread,bara,b\nmilk,llaeth,l", "bara=bread; llaeth=milk"),
        ("der,Hund,dog\ndie,Katze,cat", "der Hund=dog; die Katze=cat"),
        ("Hund\tder\tdog\nKatze\tdie\tcat", "der Hund=dog; die Katze=cat"),
        ("le;chat;cat\nl';eau;water\n;aller;to go", "le chat=cat; l'eau=water; aller=to go"),
        ("dog,el,perro\nhouse,la,casa", "dog=el perro; house=la casa"),
        ("German,Gender,English\nHund,der,dog\nEi,das,egg", "der Hund=dog; das Ei=egg"),
        ("French,Gender,English\nchat,m,cat\neau,f,water", "chat=cat; eau=water"),
        ("chat\tm.\tcat\neau\tf.\twater", "chat=cat; eau=water"),
        ("der Hund,-e,dog\ndie Uhr,-en,clock", "der Hund=dog; die Uhr=clock"),
        ("le\tthe\nun\ta\nles\tthe", "le=the; un=a; les=the"),
        ("Kanji,Kana,English\n猫,ねこ,cat\n山,やま,hill", "猫=cat; 山=hill"),
        ("Kana,Romaji,English\nねこ,neko,cat\nやま,yama,hill", "ねこ=cat; やま=hill"),
        ("Pinyin,English\nmāo,cat\ngǒu,dog", "māo=cat; gǒu=dog"),
        ("expression,reading,meaning,tags\n猫,ねこ,cat,n5\n山,やま,hill,n5", "猫=cat; 山=hill"),
        ("猫\tねこ\tneko\tcat\n学校\tがっこう\tgakkou\tschool", "猫=cat; 学校=school"),
        ("学习\t學習\txue2xi2\tto study\n马\t馬\tma3\thorse", "学习=to study; 马=horse"),
        ("你好,ni hao,hello\n谢谢,xie xie,thanks", "你好=hello; 谢谢=thanks"),
        ("你好 - nǐ hǎo - hello\n猫 - māo - cat", "你好=hello; 猫=cat"),
        ("你好,hello,nǐ hǎo\n猫,cat,māo", "你好=hello; 猫=cat"),
        ("你好,nǐ hǎo\n猫,māo", "你好=nǐ hǎo; 猫=māo"),
        ("나무,namu,tree\n학교,hakgyo,school", "나무=tree; 학교=school"),
        ("кошка;koshka;cat\nдом;dom;house", "кошка=cat; дом=house"),
        ("cat\t/kæt/\tchat\ndog\t/dɒg/\tchien", "cat=chat; dog=chien"),
        ("Welsh,English\nbara,bread\ncaws,cheese", "bara=bread; caws=cheese"),
        ("Swahili,English\npaka,cat\nmbwa,dog", "paka=cat; mbwa=dog"),
        ("Tamil,Sense\nபூனை,cat\nநாய்,dog", "பூனை=cat; நாய்=dog"),
        ("id,cue,response\n1,bread,bara\n2,cheese,caws", "bara=bread; caws=cheese"),
        ("Foo | Bar\n--- | ---\npaka | cat\nmbwa | dog", "paka=cat; mbwa=dog"),
        (
            "## Pets\n|Foo|Bar|\n|-|-|\n|paka|cat|\n## Food\n|Baz|Qux|\n|:-|-:|\n|chai|tea|",
            "paka=cat; chai=tea",
        ),
        (
            "#separator:Comma\n#columns:Deck,Meaning,Reading,Expression\n#deck column:1\n"
            "N5,cat,ねこ,猫\nN5,hill,やま,山",
            "猫=cat; 山=hill",
        ),
        (
            "#separator:tab\n#guid column:1\n#notetype column:2\n#tags column:5\n"
            "a$x\tBasic\tchat\tcat\t\nb!y\tBasic\teau\twater\tfood",
            "chat=cat; eau=water",
        ),
    ],
)
def test_columns_are_found_by_their_headings_or_by_what_they_hold(text, expected):
    assert shown(text) == expected


def test_the_instructor_chooses_the_columns():
    assert shown(CAPITALS, word_column=3, clue_column=2) == "Madrid=Spain; Rome=Italy; Tokyo=Japan"
    assert shown(CAPITALS, word_column=3) == "Madrid=Spain; Rome=Italy; Tokyo=Japan"
    assert shown(CAPITALS, clue_column=1) == "Spain=Europe; Italy=Europe; Japan=Asia"
    assert shown(CAPITALS, word_column=1, clue_column=0) == "Europe; Asia"
    assert shown(NOUNS, word_column=4, clue_column=2) == "dog=der Hund; cat=die Katze; egg=das Ei"
    assert shown("| aa | bb | cc |\n| dd | ee | ff |", word_column=2) == "bb=cc; ee=ff"
    assert shown("aa - bb - cc\ndd - ee - ff", clue_column=2) == "aa=bb; dd=ee"
    assert shown("aa, bb, cc\ndd, ee, ff", word_column=3, clue_column=1) == "cc=aa; ff=dd"


def test_the_reading_shows_the_table_and_says_what_it_chose_and_doubts():
    reading = read(CAPITALS)
    assert (reading.chosen.word_column, reading.chosen.clue_column) == (2, 3)
    assert reading.table.headings == ["Continent", "Country", "Capital"]
    assert reading.table.rows[0] == ["Europe", "Spain", "Madrid"]
    assert doubts("aa\tbb\tcc\ndd\tee\tff") == ["word_column"]
    assert doubts("aa\tbb\tcc\ndd\tee\tff", word_column=1) == doubts("aa\tbb\ncc\tdd") == []


def test_the_instructor_says_whether_the_first_row_is_a_heading():
    assert shown("foo,bar\naa,bb\ncc,dd", heading=True) == "aa=bb; cc=dd"
    assert shown("Term,Clue\naa,bb", heading=False) == "Term=Clue; aa=bb"


@pytest.mark.parametrize(
    "choices",
    [
        {"word_column": 4},
        {"clue_column": 9},
        {"word_column": 2, "clue_column": 2},
        {"sections": (2,)},
        {"sheet": 2},
        {"encoding": "zlib"},
        {"encoding": "klingon"},
    ],
)
def test_a_choice_that_does_not_fit_is_refused_by_name(choices):
    with pytest.raises(UnreadableError) as refused:
        read(CAPITALS, **choices)
    assert refused.value.choice == list(choices)[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Week 1\naa, bb, cc\nWeek 2\ndd, ee",
        "Week\xa01\naa,\xa0bb,\xa0cc\nWeek\xa02\ndd,\xa0ee",
        "Week 1:\naa\nbb\ncc\n\nWeek 2:\ndd\nee",
        "Week 1: aa, bb, cc\nWeek 2: dd, ee",
        "**Week 1**\n- aa\n- bb\n- cc\n\n**Week 2**\n- dd\n- ee",
        "# Spellings\n\n## Week 1\n\naa; bb; cc\n\n## Week 2\n\ndd; ee",
        "Week 1\naa\tx\nbb\tx\ncc\tx\nWeek 2\ndd\tx\nee\tx",
        "Week 1,\naa,x\nbb,x\ncc,x\nWeek 2,\ndd,x\nee,x",
        "Week,Word\n1,aa\n1,bb\n2,dd\n1,cc\n2,ee",
    ],
)
def test_sections_can_be_ticked(text):
    reading = read(text)
    assert [(each.title, each.count) for each in reading.sections] == [("Week 1", 3), ("Week 2", 2)]
    assert sorted(entry.word for entry in reading.words) == ["aa", "bb", "cc", "dd", "ee"]
    assert [entry.word for entry in read(text, sections=(2,)).words] == ["dd", "ee"]


def test_a_word_that_two_sections_have_stays_when_the_first_is_left_out():
    assert shown("Unit 1\naa\nbb\nUnit 2\nbb\ncc", sections=(2,)) == "bb; cc"


def test_a_unit_that_revises_a_word_has_it_too_but_only_once():
    reading = read("Week 1\nrain\tpluie\nsun\tsoleil\nWeek 7\nRain\nrain\tpluie\nsun\tsoleil")
    assert [(each.word, each.clue) for each in reading.words if each.unit == "Week 7"] == [
        ("rain", "pluie"),
        ("sun", "soleil"),
    ]
    assert english(reading.skipped[-1].phrase) == "The word is already on line 5."


def test_a_list_that_is_too_long_offers_its_sections():
    text = "\n".join(f"# Part {n // 3000}" if n % 3000 == 0 else f"w{n}" for n in range(6000))
    with pytest.raises(UnreadableError) as refused:
        read(text)
    assert [each.count for each in refused.value.reading.sections] == [2999, 2999]
    assert len(read(text, sections=(1,)).words) == 2999


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("aa\tone\nred, round, and sweet\nbb\ttwo", "aa=one red, round, and sweet; bb=two"),
        ("aa\tone\n(old)\nbb\tmade of\nwood", "aa=one (old); bb=made of wood"),
        ("aa\t1. one\n2. uno\nbb\ttwo", "aa=1. one 2. uno; bb=two"),
        ("aa\tone\nExample: it is\nbb\ttwo", "aa=one Example: it is; bb=two"),
        ("aa\tx\nb b b\nc c c\nd d d\nee\ty", "aa=x b b b c c c d d d; ee=y"),
        ("aa,one\nthat goes on here\nbb,two", "aa=one that goes on here; bb=two"),
        ("aa\tone\nblack hole\nbb\ttwo", "aa=one; black hole; bb=two"),
        ("aa\nIt is one.\nSo it is.\nbb\nIt is two.", "aa=It is one.; bb=It is two."),
        (
            "aa\nis the first\nof them all\n\nbb\nis the next",
            "aa=is the first of them all; bb=is the next",
        ),
        ("chat\ncat\n\nchien\ndog\n\neau\nwater", "chat=cat; chien=dog; eau=water"),
        ("1. aa\n   - one\n2. bb\n   - two\n3. cc\n   - three", "aa=one; bb=two; cc=three"),
        ("## aa\nIt is one.\n\n## bb\n> two", "aa=It is one.; bb=two"),
        ("## Pets\naa - It is one.\n## Farm\nbb - It is two.", "aa=It is one.; bb=It is two."),
        ("- aa\n  > one\n- bb\n  > two\n- cc", "aa=one; bb=two; cc"),
        ("> aa\n> bb\n> cc\n> dd", "aa; bb; cc; dd"),
        (
            "run\nI run daily\nShe runs fast\n\nfly\nBirds fly south",
            "run=I run daily; fly=Birds fly south",
        ),
        (
            "aa\trock worn\nby wind or water\nbb\thot rock\nunderground",
            "aa=rock worn by wind or water; bb=hot rock underground",
        ),
        ("Pets\naa, bb, cc\n\nFarm\ndd, ee, ff", "aa; bb; cc; dd; ee; ff"),
        ("Week 1\naa, bb\nWeek 2\ncc, dd, ee", "aa; bb; cc; dd; ee"),
        ("abandon v. B2\nabout prep., adv. A1\nhello exclam.", "abandon; about; hello"),
        ("der Lehrer, - - teacher\nder Tag, -e - day", "der Lehrer=teacher; der Tag=day"),
        ("<ul>\n<li>aa</li>\n<li>bb</li>\n</ul>", "aa; bb"),
        ("aa\n: one\n\nbb\n: two", "aa=one; bb=two"),
        ("1. aa\none\n2. bb\ntwo\n3. cc\nthree", "aa=one; bb=two; cc=three"),
        ("# Words\nHow are you?\nHello\nSee you soon.", "How are you?; Hello; See you soon."),
        ("Name: _____\n\naa\tone\nbb\tthe ___", "aa=one; bb=the ___"),
        ("Mr Day's class\nWeek 1\naa\nbb", "aa; bb"),
        ("* **aa**\n  > one\n* **bb**\n  > two, too", "aa=one; bb=two, too"),
        (
            "Unit 1\naa\nis the first one\nbb\nis the next one",
            "aa=is the first one; bb=is the next one",
        ),
        ("aa\nbb\ncc\n\ndd\nee\nff", "aa; bb; cc; dd; ee; ff"),
        (
            "abate (v.) to lessen, to ease\nwry (adj.) dry, mocking",
            "abate=to lessen, to ease; wry=dry, mocking",
        ),
        ("1. abate v. to lessen\n2. give up (verb) to stop", "abate=to lessen; give up=to stop"),
        ("abate (v.) - to lessen\nwry (adj.): dry", "abate=to lessen; wry=dry"),
        ("Roe v. Wade\nsenate\nveto", "Roe v. Wade; senate; veto"),
        ("die Uhr, -en\nder Tag, -e\ndas Ei, -er", "die Uhr; der Tag; das Ei"),
        ("le vélo / la bicyclette\nla voiture / l'auto", "le vélo; la voiture"),
        ("amo, amare, amavi, amatum - to love\nrex, regis, m. - king", "amo=to love; rex=king"),
    ],
)
def test_clues_over_lines_and_after_grammar(text, expected):
    assert shown(text) == expected


def test_the_instructor_says_whether_loose_lines_go_on_with_a_clue():
    text = "aa\tone\nblack hole\nbb\ttwo\nbig bad wolf"
    assert doubts(text) == ["wrapped"]
    assert shown(text, wrapped=True) == "aa=one black hole; bb=two big bad wolf"
    assert shown(text, wrapped=False) == "aa=one; black hole; bb=two; big bad wolf"


def test_the_dash_separator_splits_at_a_bare_hyphen():
    assert shown("cat-a small pet", separator="dash") == "cat=a small pet"
    text = "X-ray-sees bones\nox-a well-built cow\nchat-cat\nyo-yo - a toy"
    expected = "X-ray=sees bones; ox=a well-built cow; chat=cat; yo-yo=a toy"
    assert shown(text, separator="dash") == expected
    assert shown("cat - a pet\nX-ray", separator="dash") == "cat=a pet; X-ray"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("caf&eacute;,coffee\nth&#233;,tea", "café=coffee; thé=tea"),
        ("aa;salt &amp; pepper\nbb;it&#x27;s", "aa=salt & pepper; bb=it's"),
        ('<b>aa</b> - <span style="color: red">one</span>\nbb - x<br/>y', "aa=one; bb=x y"),
        ("AT&T;phones\nR&D;x<y and y>z", "AT&T=phones; R&D=x<y and y>z"),
        ("<div>\ta box\n&lt;br&gt;\ta break", "<div>=a box; <br>=a break"),
        ("<ruby>猫<rt>ねこ</rt></ruby>\tcat\n山\thill", "猫=cat; 山=hill"),
    ],
)
def test_html_goes(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("cell", "word", "note", "also"),
    [
        ("cheerful (adj)", "cheerful", "adj", ()),
        ("give up (phrasal verb)", "give up", "phrasal verb", ()),
        ("adj. cheerful", "cheerful", "adj.", ()),
        ("light n./adj.", "light", "n./adj.", ()),
        ("maison nf", "maison", "nf", ()),
        ("chat n.m.", "chat", "n.m.", ()),
        ("le chat (m., sing.)", "le chat", "m., sing.", ()),
        ("die Frau, -en", "die Frau", "-en", ()),
        ("der Apfel, ¨-", "der Apfel", "¨-", ()),
        ("das Haus, -¨er", "das Haus", "-¨er", ()),
        ("der Lehrer, -", "der Lehrer", "-", ()),
        ("die Lampe (-n)", "die Lampe", "-n", ()),
        ("das Buch, die Bücher", "das Buch", "die Bücher", ()),
        ("der Vater, Väter", "der Vater", "Väter", ()),
        ("das Wort, -ö-er", "das Wort", "-ö-er", ()),
        ("die Stadt, ⸚e", "die Stadt", "⸚e", ()),
        ("heureux / -euse", "heureux", None, ("heureuse",)),
        ("do, dare", "do", "dare", ()),
        ("os, oris n.", "os", "oris n.", ()),
        ("bonus, -a, -um", "bonus", "-a, -um", ()),
        ("puella, -ae f.", "puella", "-ae f.", ()),
        ("rēx, rēgis, m.", "rēx", "rēgis, m.", ()),
        ("sum, esse, fuī", "sum", "esse, fuī", ()),
        ("hortor, hortārī, hortātus sum", "hortor", "hortārī, hortātus sum", ()),
        (
            "intellegō, intellegere, intellēxī, intellēctum",
            "intellegō",
            "intellegere, intellēxī, intellēctum",
            (),
        ),
        ("go, went, gone", "go", "went, gone", ()),
        ("bueno/a", "bueno", None, ("buena",)),
        ("inglés/a (adj.)", "inglés", "adj.", ("inglesa",)),
        ("el profesor/a", "el profesor", None, ("la profesora",)),
        ("actif/ve", "actif", None, ("active",)),
        ("un acteur/trice", "un acteur", None, ("une actrice",)),
        ("der Lehrer/-in", "der Lehrer", None, ("die Lehrerin",)),
        ("le vélo / la bicyclette", "le vélo", None, ("la bicyclette",)),
        ("acteur/actrice", "acteur", None, ("actrice",)),
        ("el/la estudiante", "el estudiante", None, ("la estudiante",)),
        ("big; large (adj.)", "big", "adj.", ("large",)),
        ("der Arzt, ¨-e / die Ärztin, -nen", "der Arzt", "¨-e, -nen", ("die Ärztin",)),
    ],
)
def test_grammar_and_other_answers_leave_the_word(cell, word, note, also):
    assert read(f"{cell}\tclue\nother\tclue").words[0] == Entry(word, "clue", note, also)


@pytest.mark.parametrize(
    "word",
    [
        *("yes, please", "well, well", "stop, look, listen", "Washington, D.C.", "vitamin C"),
        *("and/or", "km/h", "24/7 care", "to turn left/right", "5 p.m.", "petit(e)", "-ing"),
        *("bank (of a river)", "Henry V", "modern art", "phrasal verb", "por favor, por favor"),
        *("no, nothing", "un, deux, trois", "ça va, merci"),
    ],
)
def test_what_only_looks_like_grammar_stays(word):
    assert read(f"{word}\tclue\nother\tclue").words[0] == Entry(word, "clue")


def test_grammar_can_be_left_in_and_a_clue_keeps_its_own():
    text = "die Uhr, -en\tclock / watch"
    assert read(f"{text}\naa\tbb").chosen.grammar
    assert read(f"{text}\naa\tbb", grammar=False).words[0] == Entry("die Uhr, -en", "clock / watch")
    swapped = read(f"{text}\naa\tbb", swap=True).words[0]
    assert swapped == Entry("clock", "die Uhr, -en", None, ("watch",))


def test_a_column_of_plurals_gives_notes_and_a_heading_gives_the_language():
    assert read(NOUNS).words[0].note == "Hunde"
    assert read(NOUNS).language == "de"
    assert read("French,English\nchat,cat").language == "fr"
    assert read("French,English\nchat,cat", swap=True).language == "en"

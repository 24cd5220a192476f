"""Other files of the kinds in `cases/reading`, as their formats allow them."""

import bz2
import gzip
import json

import pytest

from lexloom import LexloomError
from lexloom.change.periods.dates import date_of
from lexloom.corpus.formats.annotated.tagsets import universal
from lexloom.corpus.reader import CorpusReader
from lexloom.files import archives
from made_files import TEI, crawl, tar, words
from runs import CASES


def wiki(text):
    return (
        '<mediawiki><siteinfo><namespaces><namespace key="14">Kategorie</namespace></namespaces>'
        f"</siteinfo><page><title>A</title><revision><text>{text}</text></revision></page></mediawiki>"
    )


TEXTS = {
    "entities": (
        '<?xml version="1.0"?>\n<!DOCTYPE c [\n<!ENTITY mill "Tarn Mill">\n]>\n'
        "<c><p>&mill; &mdash; R&D costs < 3 &pound;.</p></c>",
        ["Tarn Mill — R&D costs < 3 £."],
    ),
    "several roots": (
        '<?xml version="1.0"?>\n<a><p>One came.</p></a>\n<?xml version="1.0"?>\n<a><p>Two</p></a>',
        ["One came.", "Two"],
    ),
    "unknown elements": (
        "<set><row><id>7</id><lead>Ice again</lead><story><who>Ann</who> fell <x>twice</x>."
        "</story></row><row><story>Bob stood</story></row></set>",
        ["Ice again", "Ann fell twice.", "Bob stood"],
    ),
    "doc on one line": (
        '<doc id="1">Rain fell.</doc>\n<doc id="2">Go.</doc>',
        ["Rain fell.", "Go."],
    ),
    "feed": (
        "<rss><channel><item><link>https://example.org</link><description><![CDATA[<p>Fish &amp; "
        "<b>game</b>.</p><p>Two</p>]]></description></item></channel></rss>",
        ["Fish & game.", "Two"],
    ),
    "prefixed TEI": (
        '<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:teiHeader><t:p>No.</t:p></t:teiHeader>'
        "<t:text><t:p>Yes<t:note><t:p>No.</t:p></t:note>, it is.</t:p></t:text></t:TEI>",
        ["Yes, it is."],
    ),
    "TEI edits": (
        TEI.format(
            "",
            "<p>A <choice>\n <corr>big</corr>\n <sic>bgi</sic>\n</choice>, <subst><del>red</del>"
            "<add>old</add></subst> <app><rdg>cat</rdg><lem>dog</lem></app> <choice><unclear>sat"
            "</unclear><unclear>set</unclear></choice> <sic>hear</sic>.</p>",
        ),
        ["A big, old dog sat hear."],
    ),
    "TEI lines": (
        TEI.format(
            "",
            '<p>It was un-\n<lb/>bearable and well-<lb/>known to every<fw>12</fw>\n<pb break="no"/>'
            "\n<lb/>body.</p><sp><speaker>Ann</speaker><lg><l>The sun</l><l>is up.</l></lg></sp>",
        ),
        ["It was unbearable and well-known to everybody.", "The sun is up."],
    ),
    "words without spaces": (
        "<d><s><w>We</w><w>left</w><w>.</w></s><s>\n<w>It</w>\n<w>rained</w>\n"
        '<pc join="left">.</pc></s></d>',
        ["We left .", "It rained."],
    ),
    "JATS": (
        "<article><front><abstract><title>Abstract</title><p>It grew.</p></abstract></front><body>"
        '<p>It fell.<sup><xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref></sup> See '
        '<xref ref-type="fig">Table 1</xref>.</p>'
        "<table-wrap><td>3</td></table-wrap></body></article>",
        ["It grew.", "It fell.", "See Table 1."],
    ),
    "chat": ("<Ann> Hello there.\n<Bob> Hello.", ["<Ann> Hello there.", "<Bob> Hello."]),
    "glue": (
        '<doc id="a">\n<s>\nR&amp;D\tNN\tR&amp;D-n\nfell\tVVD\tfall-v\n'
        "<g/>\n.\tSENT\t.-x\n</s>\n</doc>",
        ["R&D fell."],
    ),
    "bare vertical": ("<s>\nWe\nleft\nearly\n.\n</s>\n<s>\nGo\n</s>", ["We left early .", "Go"]),
    "TreeTagger": (
        "We\tPP\twe\nleft\tVVD\tleave\n.\tSENT\t.\nRain\tNN\train\nfell\tVVD\tfall\n",
        ["We left .", "Rain fell"],
    ),
    "entities alone": ("Ann\tB-PER\nleft\tO\n.\tO\n\nGo\tO\n", ["Ann left .", "Go"]),
    "numbered columns": (
        "# sent 1\n1\tWe\twe\tPRON\n2\tleft\tleave\tVERB\n\n1\tRain\train\tNOUN\n",
        ["We left", "Rain"],
    ),
    "COHA's columns": (
        "@@17\t@@17\tfo\nWe\twe\tppis2\nleft\tleave\tvvd\n"
        + "@\t@\tii\n" * 10
        + "rain\train\tnn1\n"
        ".\t.\ty\nGo\tgo\tvv0\n",
        ["We left", "rain .", "Go"],
    ),
    "COCA": (
        '##4001 <p> " Go ! " she said . We went to ' + "@ " * 10 + "the barn . <p> Rain fell",
        ['" Go ! " she said .', "We went to", "the barn .", "Rain fell"],
    ),
    "Penn": (
        "======\n\n[ The/DT 1\\/2/CD moon/NN ]\n\nrose/VBD over/IN\n[ us/PRP ]\n./.\n\nGo/VB ./.\n",
        ["The 1/2 moon rose over us .", "Go ."],
    ),
    "a tagged word a line": (
        "We_PRP\nleft_VBD\n._.\nRain_NN\nfell_VBD\n",
        ["We left .", "Rain fell"],
    ),
    "CLAWS": ("We_PPIS2 left_VVD ._. Rain_NN1 fell_VVD ._.", ["We left .", "Rain fell ."]),
    "slashes": ("Yes/no and/or in/out, he said.", ["Yes/no and/or in/out, he said."]),
    "dialogue": (
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}- Who is it?\n- [knocks] Only me, and...\n\n"
        '2\n00:00:02,000 --> 00:00:03,000\n<font color="red">...the dog</font>\n\n'
        "3\n00:01:02,000 --> 00:01:03,000\nANN: Come in.\n",
        ["Who is it?", "Only me, and the dog", "Come in."],
    ),
    "rolling captions": (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\n00:01.000 --> 00:02.000\nso<00:00:01.500><c> we "
        "left</c>\n\n00:02.000 --> 00:03.000\nso we left\nand it rained\n",
        ["so we left", "and it rained"],
    ),
    "markdown without a name": (
        "# Bees\n\nCall `count` **often**.[^1]\n\n    x = 1\n\n[^1]: A note.\n\n"
        "| a | b |\n|---|---|\n| One hive | Two |\n\nSee [it][r].\n\n[r]: https://example.org",
        ["Bees", "Call count often.", "a", "b", "One hive", "Two", "See it."],
    ),
    "reply": (
        "From: a@example.org\nSubject: Re: Tap\n\nOn Monday, Ann wrote:\n> It froze.\n\nIt has "
        "thawed.\n-- \nBob, chair\n",
        ["It has thawed."],
    ),
    "padded mail": (
        "From a@b.org Mon Jan  8 10:02:11 2018\r"
        "From: a@b.org\rTo: c\rContent-Transfer-Encoding: quoted-printable\r\r"
        "A caf=C3=  \r=A9.\r",
        ["A café."],
    ),
    "a memo is no mail": (
        "Note: the tap froze.\nFrom: now on.\n",
        ["Note: the tap froze.", "From: now on."],
    ),
    "an older book": (
        "Notice.\n\n***START OF THIS PROJECT GUTENBERG EBOOK A VERY\nLONG TITLE***\n\nProduced by "
        "volunteers\n\nIt was _very_ cold.\n\n[Illustration: Ice]\n\nEnd of Project Gutenberg's A\n"
        "\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nNotice.",
        ["It was very cold."],
    ),
    "running heads": (
        "\f".join(
            f"Survey of nests {n}\n\n{text}\n\nPage {n} of 3\n"
            for n, text in enumerate(["We counted all the", "nests on the river", "Usk in May."], 1)
        ).replace("the river", "the long and winding\nbanks of the river"),
        ["We counted all the nests on the long and winding banks of the river Usk in May."],
    ),
    "lost form feeds": (
        "We counted, all day, the nests that\nwe found along the banks, and then"
        "\n\n- 4 -\n\nwent home.",
        ["We counted, all day, the nests that we found along the banks, and then went home."],
    ),
    "wiki": (
        wiki(
            "[[Datei:a.jpg|mini|A [[b]]]]{{As of|2010}}, the [[Fatimid]]treasury is "
            "{{convert|3|to|4|km|mi}} from [[:fr:Paris|Paris]]{{snd}}{{lang-de|[[a|Haus]]}}."
            "&lt;ref name=a/&gt;\n[[Kategorie: Ort]]\n[[fr:Lieu]]"
        ),
        ["As of 2010, the Fatimid treasury is 3 to 4 km from Paris – Haus."],
    ),
    "stray NUL": (
        "The mill\0 stood by the river.\nIt burned.",
        ["The mill stood by the river.", "It burned."],
    ),
    "stray byte": (
        "The café’s à la mode.\n".encode() + b"A caf\xe9.",
        ["The café's à la mode.", "A café."],
    ),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_a_file_gives_its_running_text(read, kind):
    content, expected = TEXTS[kind]
    assert read(content) == expected


@pytest.mark.parametrize(
    ("kind", "word", "date"),
    [
        ("bnc-xml", ("opened", "open", "VERB"), None),
        ("vertical", ("lit", "light", "VERB"), "2003"),
        ("conll-columns", ("champions", "champion", "NOUN"), None),
        ("conllu-plus", ("took", "take", "VERB"), None),
        ("word-slash-tag", ("approved", "approve", "VERB"), None),
        ("xml-without-declaration", None, "1994"),
        ("xml-metadata-jats", None, "2018"),
        ("xml-metadata-tei", None, None),  # the date of a revision is not the text's
        ("xml-birth-date", None, "1813"),
        ("email-bare-from", None, "2001-01-01"),
        ("email-eml", None, "2017-03-14"),
        ("markdown", None, "2021-05-14"),
        ("warc-wet", None, "2020-02-01"),
    ],
)
def test_lemmas_tags_and_dates_are_used(kind, word, date):
    (file,) = (CASES / "reading" / kind).glob("input.*")
    first = next(CorpusReader().read(file))
    assert word in words(first) if word else first.tags is None
    assert date_of(first.document, (f"{file.parent}/",)) == date


def test_columns_are_told_in_any_order(read):
    read("<s>\nMice\tmice\tmouse-n\tNNS\nran\tran\trun-v\tVVD\nmouse\tmouse\tmouse-n\tNN\n</s>")
    assert words(read.sentences[0])[:2] == [("Mice", "mouse", "NOUN"), ("ran", "run", "VERB")]


@pytest.mark.parametrize(
    ("tags", "pos"),
    [
        ("NN NNS nn-tl nns$ NN1 NN1-VVB nn2_vvz SUBST NOM Ncmsn", "NOUN"),
        ("NNP NP0 np-tl np1 NE NAM Npmsn", "PROPN"),
        ("VB VBD vbn VVZ vv0 VVFIN VER:pres Vmip3s", "VERB"),
        ("JJ jjr AJ0 ADJA Afpms", "ADJ"),
        ("RB rr AV0 ADV", "ADV"),
        ("DT at AT0 IN ii PRP$ pps CC APPR KOUS TO wdt", "DET"),
        ("MD bedz hvz VM0 VAFIN", "AUX"),
        ("zzz 7 n-s---mn-x", None),
    ],
)
def test_the_usual_tagsets(tags, pos):
    found = {tag: universal(tag) for tag in tags.split()}
    assert found == (
        dict.fromkeys(found, pos) if pos else {"zzz": "X", "7": "X", "n-s---mn-x": "NOUN"}
    )


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("cs", "cp1250", "Starý mlýn stál u řeky, ještě než přišla povodeň s deštěm."),
        ("ru", "koi8-r", "Поезд пришёл на маленькую станцию поздно вечером."),
        ("el", "cp1253", "Το πλοίο έφτασε στο λιμάνι αργά το βράδυ."),
        ("tr", "cp1254", "Kardeşim her sabah bu köprüden geçiyor ve ışıkları sayıyor."),
        ("ja", "shift_jis", "船は夜明け前に港を出て、海はとても静かだった。"),
        ("en", "cp1252", "The rate of interest was set at 2½ per cent, " * 300 + "they said."),
        ("en", "utf-16-be", "The night shift came in at ten."),
    ],
)  # fmt: skip
def test_an_assumed_encoding_is_said_and_can_be_set(read, language, encoding, text):
    assert read(text.encode(encoding), language=language) == [text]
    assert "Files by assumed encoding: 1 " in read.reader.account()
    assert read(text.encode(encoding), encoding=encoding) == [text]
    assert "assumed" not in read.reader.account()


@pytest.mark.parametrize("held", [8_000_000, 5])
def test_a_tar_archive_is_read_in_place(read, monkeypatch, held):
    monkeypatch.setattr(archives, "HELD_BYTES", held)
    members = {"./1850/a.txt": b"It rained.", "._a": b"Hidden.", "link": b""}
    members["b.csv.bz2"] = bz2.compress(b"1,It was snowing all day.")
    assert read(gzip.compress(tar(members)), "c.tgz") == ["It rained.", "It was snowing all day."]
    assert read.sentences[0].document.endswith("c.tgz/1850/a.txt")
    assert sorted(read.reader.skipped_files.values()) == [
        "it is a link, or not a file",
        "it is hidden",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tar({"a": b"It rained. " * 200})[:1500], "truncated or damaged"),
        (tar({"a": b"It rained.", "b": b"Go."})[:1024], "truncated or damaged"),
        (tar({"a": tar({"b": tar({"c": tar({"d": b"Go."})})})}), "inside 3"),
        (gzip.decompress(crawl())[:-6], "truncated or damaged"),
        (
            TEI.format("", "<p>It rained<note>and then").partition("</body>")[0] + "<!-- ",
            "truncated or damaged",
        ),
        ("1\n00:00:01,000 --> 00:00:02,000\n" + "{" * 11_000, "longer than 10,000"),
        ('<?xml version="1.0"?>' + "<a>" * 2000 + "</a>", "nested deeper than 500"),
        ("# global.columns = ID LEMMA\n1\ta", "no column is named FORM"),
    ],
    ids=range(8),
)
def test_a_damaged_file_is_refused(read, content, message):
    with pytest.raises(LexloomError, match=f"corpus.*{message}"):
        read(content)


@pytest.mark.slow
def test_a_json_list_may_be_longer_than_a_line(read, monkeypatch):
    monkeypatch.setattr("lexloom.files.text.LONGEST_LINE", 100_000)
    assert len(read(json.dumps([{"text": "It rained."}] * 9000))) == 9000

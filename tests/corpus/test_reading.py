import bz2
import gzip
import json
import lzma
import unicodedata

import pytest

from lexloom import LexloomError
from lexloom.cli.main import main
from lexloom.corpus import reader, sources
from runs import CASES

PROSE = "The café was closed on Monday. Mr. Smith went home early.\nNobody saw him leave.\n"
SENTENCES = [
    "The café was closed on Monday.",
    "Mr. Smith went home early.",
    "Nobody saw him leave.",
]


@pytest.fixture
def read(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, *arguments):
        if content is not None:
            (tmp_path / "corpus").write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        main(["sentences", *([] if content is None else ["corpus"]), *map(str, arguments)])
        return capsys.readouterr().out.splitlines()

    return read


def test_news_samples(read):
    expected = (CASES / "news.expected.txt").read_text().splitlines()
    assert read(None, CASES / "aquaint", CASES / "giga*" / "*.gz") == expected


def test_news_sentences_keep_their_document():
    files = sources.find_files([str(CASES / "aquaint" / "apw"), str(CASES / "gigaword")])
    found = {s.document for file in files for s in reader.CorpusReader().read(file)}
    assert found == {"APW19990104.0002", "XIN_ENG_20050101.0001"}


def test_news_without_end_tags(read):
    sgml = "<DOC>\n<TEXT>\n One _ two &lt; three.\n<DOC>\n<TEXT>\n<P>Four &Cx1f;five.\n"
    assert read(sgml) == ["One — two < three.", "Four five."]


@pytest.mark.parametrize(
    "content",
    [
        *(pack(PROSE.encode()) for pack in (bytes, gzip.compress, bz2.compress, lzma.compress)),
        *(PROSE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(PROSE.replace("\n", ending) for ending in ("\r\n", "\r", " ")),
        unicodedata.normalize("NFD", PROSE),
        "The café was closed on\nMonday. Mr. Smith went\nhome early.\n\nNobody saw him leave.",
    ],
    ids=range(12),
)
def test_the_same_text_however_it_was_saved(read, content):
    assert read(content) == SENTENCES


def test_duplicates_go_unless_asked_for(read):
    assert read(PROSE * 2) == SENTENCES
    assert read(PROSE * 2, "--set", "reading.keep_duplicates=true") == SENTENCES * 2


@pytest.mark.parametrize("line", ["he come he go head_nn", "He came . Mr. Lee went , too ."])
def test_tokenised_lines_are_never_dropped_or_split(read, line):
    lines = [line, line, "* * *", "yes ."]
    assert read("\n".join(lines)) == lines


def test_a_semeval_folder_gives_its_text_once(read, tmp_path):
    files = {
        "targets.txt": "head_nn",
        "truth/graded.txt": "head_nn\t0.3",
        "corpus1/lemma/a.txt": "two head_nn",
        "corpus1/token/a.txt": "two heads .",
        "corpus2/lemma/b.txt": "one head_nn",
    }
    for name, text in files.items():
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "set" / name).write_text(text)
    assert read(None, "set") == ["two heads .", "one head_nn"]


def test_wikiextractor(read):
    text = (
        '<doc id="1" url="https://example.org/1" title="A &amp; B">\nA & B\n\n'
        "A & B () is a\xa0firm.<br> It uses formula_12 daily.\n</doc>\n"
    )
    assert read(text) == ["A & B is a firm.", "It uses daily."]


def test_mediawiki(read):
    article = (
        "{{Box|a={{b}}}}\n'''Ants''' are [[insect|small insects]].&lt;ref&gt;A note.&lt;/ref&gt;\n"
        "== Life ==\n[[File:a.png|thumb|An [[ant]].]]\n{|\n| cell\n|}\n* item\nThey dig [[nest]]s."
    )
    pages = [("0", "", article), ("0", "<redirect/>", "Moved."), ("1", "", "Talk here.")]
    body = "".join(
        f"<page><title>Ant</title><ns>{ns}</ns>{mark}<revision><text>{text}</text></revision></page>"
        for ns, mark, text in pages
    )
    dump = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n{body}</mediawiki>'
    assert read(dump) == ["Ants are small insects.", "They dig nests."]
    with pytest.raises(SystemExit, match="not a whole MediaWiki dump"):
        read(dump[:-30])


def test_conllu(tmp_path):
    rows = ["1-2 Im _ _", "1 In in ADP", "2 dem der DET", "3 Hause Haus NOUN", "4 . . PUNCT"]
    lines = [
        "\t".join([*row.split(), *"_____", "SpaceAfter=No" if "Hause" in row else "_"])
        for row in rows
    ]
    (path := tmp_path / "x").write_text("# newdoc id = d1\n" + "\n".join(lines))
    (sentence,) = reader.CorpusReader("de").read(path)
    assert (sentence.text, sentence.document) == ("Im Hause.", "d1")
    assert sentence.tags[1:3] == [(0, 2, "der", "DET"), (3, 8, "Haus", "NOUN")]
    path.write_text("\n".join([*lines, "5\tbroken"]))
    with pytest.raises(LexloomError, match="line 6"):
        list(reader.CorpusReader("de").read(path))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_a_truncated_file_is_named(read, pack):
    with pytest.raises(SystemExit, match="corpus is truncated"):
        read(pack(PROSE.encode() * 50)[:-20])


def test_lemmatised_lines_with_abbreviations_stay_whole(read):
    lines = ["vgl. S. 135. Der Zoll betragen 3 Kilogr. Er steigen"] * 60
    assert read("\n".join(lines), "--set", "language=de") == lines


def test_json_lines(read):
    assert read(json.dumps({"id": 1, "text": PROSE}) + "\n") == SENTENCES
    with pytest.raises(SystemExit, match="line 1: expected a JSON object"):
        read('{"text": "Some text.",}')

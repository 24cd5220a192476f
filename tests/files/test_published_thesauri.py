"""One small thesaurus, in each format as it is published."""

import gzip
import tarfile

import pytest

from lexloom.dictionary.user_file import read_dictionary
from lexloom.files.errors import LexloomError
from lexloom.lexicon.user_files import read_groups, read_opposites, related_words

WORDS = ["groß", "riesig", "klein", "Größe"]
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="t" label="T" language="de" email="" license="" version="1">
<LexicalEntry id="a"><Lemma writtenForm="groß" partOfSpeech="a"/>
<Sense id="a1" synset="x"><SenseRelation relType="antonym" target="c1"/></Sense></LexicalEntry>
<LexicalEntry id="b"><Lemma writtenForm="riesig" partOfSpeech="a"/>
<Sense id="b1" synset="x"/></LexicalEntry>
<LexicalEntry id="c"><Lemma writtenForm="klein" partOfSpeech="a"/>
<Sense id="c1" synset="y"/></LexicalEntry>
<Synset id="x" ili="" partOfSpeech="a"><Definition>von viel Umfang</Definition></Synset>
<Synset id="y" ili="" partOfSpeech="a"/>
</Lexicon></LexicalResource>
"""
OMW = """# Test\tdeu\thttp://example.org/\tCC BY
01382086-a\tdeu:lemma\tgroß
01382086-a\tdeu:lemma\triesig
01382086-a\tdeu:def\t0\tvon viel Umfang
01391351-a\tdeu:lemma\tklein
"""
OPEN = "# OpenThesaurus - German\n#\n(sehr) groß;riesig (ugs., fig.);Riesen...\nklein;winzig\n"
MYTHES = (
    "ISO8859-1\ngroß|1\n(adj)|riesig (ugs.)|Größe (Oberbegriff)|klein (Antonym)\nriesig|1\n-|groß\n"
)
FILES = {
    "wn.xml": LMF.encode(),
    "wn.xml.gz": gzip.compress(LMF.encode()),
    "wn-data-deu.tab": OMW.encode(),
    "windows.tab": OMW.replace("\n", "\r\n").encode("utf-8-sig"),
    "remarks.tab": OMW.replace("\n", "\tchecked\n").encode(),
    "openthesaurus.txt.gz": gzip.compress(OPEN.encode()),
    "th_de.dat": MYTHES.encode("latin-1"),
    "th_spaces.dat": MYTHES.replace("\n", " \n").encode("latin-1"),
    "th_utf.dat": MYTHES.replace("ISO8859-1", "UTF-8").replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", FILES)
def test_each_gives_synonyms_opposites_and_definitions(tmp_path, name):
    (path := tmp_path / name).write_bytes(FILES[name])
    assert related_words(read_groups(path), WORDS) == {"groß": ["riesig"], "riesig": ["groß"]}
    opposed = set(map(frozenset, read_opposites(path, or_rows=True)))
    assert ({"groß", "klein"} in opposed) == ("open" not in name)
    (sense,) = read_dictionary(path).senses("groß")
    assert sense.definition == ("riesig" if name.startswith(("open", "th")) else "von viel Umfang")


def test_a_wordnets_archive_is_read_whole(tmp_path):
    (folder := tmp_path / "omw-de").mkdir()
    (folder / "omw-de.xml").write_text(LMF)
    with tarfile.open(path := tmp_path / "omw-de.tar.xz", "w:xz") as archive:
        archive.add(folder, folder.name)
    assert read_groups(path) == [["groß", "riesig"]]


def test_any_other_file_lists_opposites_by_row_but_a_gold_does_not(tmp_path):
    (path := tmp_path / "pairs.tsv").write_text("groß\tklein\n")
    assert ("groß", "klein") in read_opposites(path, or_rows=True)
    assert read_opposites(path, or_rows=False) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LMF[:-30], "no valid WN-LMF"),
        (OMW + "01391351-a\n", "line 6: expected a synset"),
        (MYTHES + "winzig\n", "line 6: expected a word, a bar"),
        (MYTHES.replace("ISO8859-1", "ASCII"), "not in ASCII"),
    ],
)
def test_a_damaged_one_is_refused(tmp_path, text, message):
    (path := tmp_path / "file").write_text(text)
    with pytest.raises(LexloomError, match=message):
        read_groups(path)

"""Users' dictionaries, the exports for dictionary editors, and `define`."""

import json
import os
from pathlib import Path

import jsonschema
import pytest
from lxml import etree

from lexloom import LexloomError
from lexloom.cli.main import main
from lexloom.corpus.exports import is_unedited, sealed
from lexloom.dictionary.senses import Sense
from lexloom.dictionary.user_file import read_dictionary
from lexloom.senses.export import dmlex, lift, tei, wordnet_lmf

WRITERS = {"dmlex": dmlex.dmlex, "tei": tei.tei, "lift": lift.lift}
TEXT = "A <light> & more."
EXAMPLES = [{"text": TEXT, "start": 3, "end": 8, "document": "a\x02.txt"}]
SKETCH = [{"relation": "modifiers", "collocates": [{"phrase": "bright light"}]}]


def sense(number, pos, definition, draft=False):
    fixed = {"share": 0.3, "uses": 9, "label": "glow", "neighbours": [], "examples": EXAMPLES}
    return fixed | {
        "sense": number,
        "pos": pos,
        "definition": definition,
        "draft": draft,
        "sketch": [],
    }


ENTRY = {
    "word": "light",
    "senses": [
        sense(1, "noun", "what lets us see") | {"also": "a glow"},
        sense(2, "noun", None) | {"sketch": SKETCH},
        sense(3, "verb", "to set <on> fire", draft=True),
    ],
    "parts": [
        {"pos": "noun", "frequency": 20, "forms": ["light", "lights"]},
        {"pos": "verb", "frequency": 9, "forms": ["lit"]},
    ],
    "phrases": [
        {"phrase": "light up", "pos": "verb", "frequency": 2, "definition": "to grow bright"}
        | {"under": "verb", "draft": False, "examples": EXAMPLES}
    ],
}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (file := tmp_path / "dictionary").write_text(text, encoding)
        return read_dictionary(file)

    return read


@pytest.mark.parametrize("write", [*WRITERS.values(), wordnet_lmf.wordnet_lmf])
def test_an_export_is_a_dictionary(read, write):
    dictionary = read(write([ENTRY], "en"))
    found = [x for x in dictionary.senses("light") if x.definition != "glow"]
    assert [x[2:5] for x in found] == [
        ("noun", "what lets us see", [TEXT]),
        ("verb", "to set <on> fire", [TEXT]),
    ]
    assert len({x.id for x in found}) == 2
    if write in WRITERS.values():
        assert dictionary.phrases("light") == [("light up", "verb")]
        assert "bright light" in write([ENTRY], "en")


@pytest.mark.parametrize("form", WRITERS)
def test_an_export_that_was_edited_is_not_replaced(tmp_path, form):
    (file := tmp_path / "out").write_text(text := sealed(WRITERS[form]([ENTRY], "en"), form))
    assert is_unedited(file, form)
    file.write_text(text.replace("lets us", "lets people"))
    assert not is_unedited(file, form)


def test_the_schemas_accept_the_exports_and_not_faulty_ones():
    if not (folder := os.environ.get("LEXLOOM_TEST_SCHEMAS")):
        pytest.skip("LEXLOOM_TEST_SCHEMAS does not name a folder with the three schemas")
    texts = {form: sealed(write([ENTRY], "en"), form) for form, write in WRITERS.items()}
    schema = json.loads(Path(folder, "dmlex_no-crosslingual.schema.json").read_text())
    jsonschema.validate(json.loads(texts["dmlex"]), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(texts["dmlex"].replace("indicator", "hint")), schema)
    for form, name in {"tei": "TEILex0.rng", "lift": "lift-0.13.rng"}.items():
        grammar = etree.RelaxNG(file=Path(folder, name))
        grammar.assertValid(etree.fromstring(texts[form].encode()))
        assert not grammar.validate(etree.fromstring(texts[form].replace("sense", "s").encode()))


@pytest.mark.parametrize(
    "text",
    [
        "word\tpos\tdefinition\texample\ncell\tnoun\ta box, in a table\tA cell.|Two cells.\n",
        "Our terms\n\nHeadword;Meaning;Part of Speech;Examples\n;;;\n"
        " cell ;a box, in a table;N.;A cell. | Two cells.\r\nrow;;noun\n",
        'cell,"a box, in a table",n,A cell.|Two cells.\n',
    ],
)
def test_a_table_as_people_save_it(read, text):
    expected = Sense("cell.1", "cell", "noun", "a box, in a table", ["A cell.", "Two cells."])
    assert read(text).senses("Cell") == read(text, "utf-16").senses("cell") == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html><p>cell</p></html>", "starts with <html>"),
        ("<lift><entry>", "not well-formed"),
        ('{"entries": [{"word": "cell"}]}', "no dictionary in DMLex"),
        ("<lift/>", "no word with a definition"),
        ("cell\nrow\n", "expected the columns word, definition"),
    ],
)
def test_what_is_no_dictionary_is_named(read, text, message):
    with pytest.raises(LexloomError, match=message):
        read(text)


@pytest.fixture
def define(tmp_path, capsys):
    def define(texts, *options):
        (file := tmp_path / "uses.txt").write_text("\n".join(texts))
        main(["define", "--json", "--file", str(file), *options])
        return [json.loads(line)["senses"] for line in capsys.readouterr().out.splitlines()]

    return define


@pytest.mark.slow
def test_define_gives_wordnets_sense_keys(define):
    expected = {
        "They fished from the muddy [bank].": "bank%1:17:01::",
        "[Banks] lend money at interest.": "bank%1:14:00::",
        "The pilot [banked] the plane to the left.": "bank%2:38:00::",
        "I [saw] her yesterday.": "see%2:39:00::",
        "He cut the plank with a [saw].": "saw%1:06:",  # by hand or by power
        "The wedding [took place] in May.": "take_place%2:30:00::",
    }
    *found, unknown = define([*expected, "A [blorft] came."])
    for senses, key in zip(found, expected.values(), strict=True):
        assert senses[0]["id"].startswith(key)
    assert sum(x["chance"] for x in found[0]) == pytest.approx(1, abs=0.01) and unknown == []


@pytest.mark.slow
def test_define_takes_a_users_dictionary(define, tmp_path):
    (file := tmp_path / "terms.csv").write_text(
        "id;word;definition\njail;cell;a small room for a prisoner\n"
        "life;cell;the smallest living part of an animal or a plant\n"
    )
    uses = ["The guard locked the [cell].", "Cancer [cells] divide quickly."]
    assert [x[0]["id"] for x in define(uses, f"--dictionary={file}")] == ["jail", "life"]

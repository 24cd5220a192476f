"""What lies in a corpus without being its text: boilerplate, our own exports and escape codes."""

import json
import re
import uuid
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from lexloom.cli.main import main
from lexloom.corpus import documents, store
from lexloom.files.memo import FileMemo
from lexloom.senses.drafting.tables import migrated
from lexloom.senses.export import dmlex, durel, lift, tei, wordnet_lmf
from runs import REPO, stages
from word_stages import WordStages

BODIES = [
    f"The {x} was closed." for x in ["pier", "dock", "quay", "lock", "gate", "road", "inn", "mill"]
]
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.fixture
def read(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()

    def read(files, *options):
        for name, text in files.items():
            Path("texts", name).write_text(text)
        capsys.readouterr()
        main(["sentences", "texts", *options])
        printed = capsys.readouterr()
        return printed.out.splitlines(), printed.err

    return read


def gathered(folder, corpus, shards):
    folder.mkdir()
    made, cuts = WordStages(folder, []), [{"shard": n, "shards": shards} for n in range(shards)]
    runs = [made.run("read", corpus=corpus, memo=FileMemo(folder), **cut) for cut in cuts]
    parts = [made.run("sentences", read=runs, **cut) for cut in cuts]
    return [x for part in parts for x in pq.read_table(part / store.FILE)["text"].to_pylist()]


@pytest.mark.parametrize(
    "reference",
    [str, "AB-2024/{:04}".format, lambda n: uuid.uuid5(uuid.NAMESPACE_OID, str(n)).hex],
)
def test_a_footer_counts_once_whatever_the_shards_and_the_order(read, tmp_path, reference):
    footers = [f"Message {reference(n)} is confidential." for n in range(len(BODIES))]
    files = {f"{n}.txt": f"{x}\n{footers[n]}\n" for n, x in enumerate(BODIES)}
    printed, account = read(files)
    assert [x for x in printed if x not in footers] == BODIES
    assert len(printed) == len(BODIES) + 1 and "repeated sentences: 7" in account
    kept = gathered(tmp_path / "one", ["texts"], 1)
    assert sorted(kept) == sorted(printed)
    assert gathered(tmp_path / "three", [f"texts/{x}" for x in reversed(files)], 3) == kept
    assert len(read({}, "--set=reading.keep_duplicates=true")[0]) == 2 * len(BODIES)


def test_so_does_one_with_a_serial_number_in_the_records_of_one_file(read):
    rows = ({"text": f"{x} Quote ticket {88_120 + n} in replies."} for n, x in enumerate(BODIES))
    assert len(read({"a.jsonl": "\n".join(map(json.dumps, rows))})[0]) == len(BODIES) + 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "template", ["Oak Wall Cabinet {}x30x12 White", "Steel Bolt {} mm", "It rained in 19{}."]
)
def test_sizes_and_years_tell_sentences_apart(read, template):
    lines = [template.format(n) for n in range(10, 40)]
    files = {f"{n}.txt": "\n".join(lines[n::6]) for n in range(6)}
    assert sorted(read(files, "--set=reading.format=lines")[0]) == lines


@pytest.mark.parametrize("template", ["Vitamin B{} is found in meat.", "They had high IL-{}."])
def test_so_do_names_with_a_number_even_one_to_a_file(read, template):
    lines = [template.format(n) for n in range(1, 7)]
    assert read({f"{n}.txt": line for n, line in enumerate(lines)})[0] == lines


def test_figures_below_a_date_are_no_export_of_vectors(read):
    printed, _ = read({"a.txt": f"2023 12\nRevenue 450 3.8\n\n{BODIES[0]}\n"})
    assert BODIES[0] in printed


@pytest.mark.slow
def test_every_export_is_skipped_and_changes_no_key(read, tmp_path):
    read({"a.txt": BODIES[0]})
    before = stages("corpus=texts")
    Path("yes.csv").write_text("kaufen,erwerben\n")
    run = ["--results", str(REPO / "tests/formats/1")]
    pairs = ["--threshold=0.5", "--accept=yes.csv"]
    formats = dict.fromkeys(["solr", "elasticsearch-api", "querqy", "skos", "tbx"], pairs)
    for name, options in (formats | {"tsv": [], "word2vec": []}).items():
        main(["export", name, *run, *options, f"--out=texts/{name}.txt"])
    use = {"word": "pier", "pos": "noun", "id": "1", "document": "a.txt", "sense": 1}
    use |= {"text": BODIES[0], "start": 4, "end": 8}
    sense = {"sense": 1, "share": 1, "uses": 1, "label": "", "examples": [use], "neighbours": []}
    entry = {"word": "pier", "pos": "noun", "frequency": 1, "senses": [sense], "forms": []}
    sense["collocates"] = []
    entries = [migrated(entry)]
    durel.write_study([use], tmp_path / "texts" / "study")
    of_senses = {"lmf": wordnet_lmf.wordnet_lmf(entries, "en"), "j": json.dumps(entries, indent=1)}
    of_senses |= {x.__name__: x(entries, "en") for x in (dmlex.dmlex, lift.lift, tei.tei)}
    printed, account = read(of_senses)
    assert printed == BODIES[:1]
    assert account.count(": it is an export of Lexloom's") == 10
    assert "Skipped 4 more, each because it is an export of Lexloom's" in account
    assert stages("corpus=texts") == before
    with zipfile.ZipFile("texts/all.zip", "w") as archive:
        archive.write("texts/solr.txt")
    assert read({})[0] == BODIES[:1]


def test_text_that_only_resembles_an_export_is_read(read):
    files = {"a.txt": "Rain => floods, they say.\n", "b.txt": "10 20\nThirty came next.\n"}
    assert "export" not in read(files)[1]


@pytest.mark.parametrize(
    "codes",
    ["\x1b[1;31m", "\x1b[2J\x1b[H", "\x1b]0;a title\x07", "\x1b]8;;a link\x1b\\", "\x1bc", "\x07",
     "\x1b(B", "p\x08"],
)  # fmt: skip
def test_escape_codes_go_from_every_kind_of_file(read, codes):
    texts = [x.replace("The ", f"The {codes}") for x in BODIES]
    rows = (f"{n}\t{x}\t{x}\tX\t_\t_\t0\troot\t_\t_\n" for n, x in enumerate(texts[3].split(), 1))
    files = {
        "a.txt": f"{texts[0]}\x1b[0m\n",
        "b.jsonl": json.dumps({"text": texts[1]}),
        "c.html": f"<html><body><p>{texts[2]}</p></body></html>",
        "d.conllu": "" if " " in codes else "".join(rows),
    }
    assert read(files)[0] == BODIES[: 3 if " " in codes else 4]


def test_and_from_the_names_of_files_and_documents(read, tmp_path):
    record = json.dumps({"id": "x\x1b[2J\x9b2J", "text": "It \x9b2J rained."})
    printed, account = read({"a\x1b[31m.txt": BODIES[0], "b\x1b[2J.txt": "", "c.jsonl": record})
    assert "Skipped texts/b.txt" in account
    assert not CONTROL.search(account + "".join(printed))
    assert documents.named("\x1f000000000 (1990)", ["a\x1b[31m.txt"]) == "a.txt (1990)"
    assert not CONTROL.search(documents.named(json.loads(record)["id"], []))

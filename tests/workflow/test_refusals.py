"""A run that cannot be meant stops before its first job, and one that can does not."""

import gzip
import json
import random
import re
import sys
import tarfile
from pathlib import Path

import pytest

from lexloom import LexloomError
from lexloom.cli.main import main
from lexloom.corpus.reader import CorpusReader
from lexloom.corpus.sources import gensim_data
from runs import BASE_CONFIG, CASES, Project, jobs, plan

ENGLISH = gensim_data("lee_background.cor").read_text()
FRENCH = """La ville dormait encore quand le premier train entra dans la gare.
Ma sœur attendait sur le quai, une valise à la main, et regardait les voyageurs descendre.
Elle ne savait pas si son frère avait reçu la lettre qu'elle lui avait écrite au printemps.
Les employés ouvraient les guichets, et l'odeur du café montait déjà de la petite salle.
"""
GERMAN = """Die Stadt schlief noch, als der erste Zug in den Bahnhof einfuhr.
Meine Schwester wartete auf dem Bahnsteig und sah zu, wie die Reisenden ausstiegen.
Sie wußte nicht, ob ihr Bruder den Brief erhalten hatte, den sie im Frühling schrieb.
Die Beamten öffneten die Schalter, und aus dem kleinen Saal roch es schon nach Kaffee.
"""
TAGGED = "".join(f"1\t{x}\t{x}\tNOUN\t_\t_\t0\troot\t_\t_\n\n" for x in ("ship", "boat"))


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Runs the checks of a run over these texts, but for those that load a model."""
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()

    def check(texts, *settings, branch="thesaurus"):
        for n, text in enumerate(texts):
            Path(f"texts/{n}.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        for step in plan("corpus=texts", *settings, branch=branch)[1]:
            if step.check and step.stage not in ("model", "encode"):
                step.check()

    return check


@pytest.mark.parametrize(
    ("texts", "setting", "message"),
    [
        ([FRENCH], "seed=0", "Set language to fr"),
        ([GERMAN], "seed=0", "Set language to de"),
        (["This is the corpus of the project.", *[FRENCH] * 30], "seed=0", "language to fr"),
        ([GERMAN], "language=fr", "Set language to de"),
        ([ENGLISH], "language=de", "Set language to en"),
        ([ENGLISH], "language=ja", "Set language to en"),
        ([FRENCH], "reading.encoding=cp1252", "garbled letters(?s:.*)reading.encoding"),
        ([re.sub(r"(\w+)", r"<w>\1</w>", FRENCH)], "reading.format=lines", "markup"),
        (["\n".join(ENGLISH.split()[:900])], "reading.format=lines", "single words"),
        ([b"\x89PNG" + bytes(range(9)) * 99], "seed=0", "No sentence was found"),
        (['{"text": "It rained."}'], "reading.column=body", "body"),
        ([ENGLISH], "vocabulary={source: corpus, pos: [noun]}", "vocabulary.pos needs parts"),
        ([ENGLISH], "vocabulary.tagger=absent", "Cannot load the spaCy pipeline 'absent'"),
        (["Ẹ kú àárọ̀."], "language=yo", "no lemma dictionary for the language 'yo'"),
    ],
    ids=range(14),
)
def test_what_cannot_be_meant_is_refused(check, texts, setting, message):
    with pytest.raises(LexloomError, match=message):
        check(texts, setting)


@pytest.mark.parametrize(
    ("branch", "settings", "message"),
    [
        ("change", ["change.by=decade"], "No sentence has a date"),
        ("change", ["change={first.dates: 1990, second.dates: 1991}"], "No sentence has a date"),
        ("substitution", ["substitution={methods: dmse-max, parser: absent}"], "'absent'"),
        ("substitution", ["substitution={methods: dmse-max, parser: null}"], "must be CoNLL-U"),
    ],
)
def test_so_is_what_a_branch_cannot_do_with_the_corpus(check, branch, settings, message):
    with pytest.raises(LexloomError, match=message):
        check([ENGLISH], *settings, branch=branch)


def test_a_tagger_needs_spacy(check, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(LexloomError, match="pip install spacy"):
        check([ENGLISH], "vocabulary.tagger=en_core_web_sm")


def lines_of(words, length):
    lots = random.Random(0)
    return "\n".join(" ".join(lots.choices(words.split(), k=length)) for _ in range(500))


def test_what_can_be_meant_is_not(check):
    titles = "DeWalt Ryobi 18-Volt Cordless Drill Moen Faucet Chrome 3/4 in. x 10 ft. PVC (2-Pack)"
    jargon = "phosphorylation kinase TNF apoptosis mRNA ubiquitin ligase cytokine in vitro p53"
    meant = [
        ([FRENCH], "language=fr"),
        ([FRENCH], "reading.strict=false"),
        ([FRENCH * 4000 + ENGLISH * 12], "seed=0"),  # past all that the quick sample takes
        ([lines_of(titles, 8)], "seed=0"),
        ([lines_of(jargon, 9)], "seed=0"),
        ([lines_of("bak bal bam dorf zib quo nup", 9)], "seed=0"),
        ([lines_of("he be go plane_nn have say a man tip_vb", 9)], "seed=0"),
        ([lines_of("the cat sit on mat and it purr", 500)], "seed=0"),
        ([TAGGED], "vocabulary={source: corpus, pos: [noun]}"),
        ([(CASES / "reading/wrapped-chinese/expected.txt").read_text()],
         "language=zh", "vocabulary.lemmas=false"),
        ([FRENCH * 200, *ENGLISH.splitlines()], "seed=0"),
    ]  # fmt: skip
    for texts, *settings in meant:
        check(texts, *settings)
    dated = [json.dumps({"text": ENGLISH[:900], "date": year}) for year in ("1950", "1990")]
    check(["\n".join(dated * 500)], "change.by=decade", branch="change")


@pytest.mark.parametrize("packing", ["none", "gzip", "tar"])
def test_only_a_little_of_a_large_corpus_is_read(check, monkeypatch, packing):
    content = ENGLISH.encode() * 40
    if packing == "tar":
        Path("news.txt").write_text(ENGLISH)
        with tarfile.open("all.tar", "w") as archive:
            for n in range(40):
                archive.add("news.txt", f"{n}.txt")
        content = Path("all.tar").read_bytes()
    sizes, read = [], CorpusReader.read
    monkeypatch.setattr(
        CorpusReader, "read", lambda x, y, *z: sizes.append(len(y.content)) or read(x, y, *z)
    )
    check([gzip.compress(content, 1) if packing == "gzip" else content])
    assert 0 < sum(sizes) < len(content) / 10


@pytest.mark.slow
def test_a_dry_run_stops_as_the_real_one_does(tmp_path):
    project = Project(tmp_path).prepare(BASE_CONFIG)
    (tmp_path / "news.txt").write_text(FRENCH)
    dry, real = (project.lexloom("run", *x, ok=False) for x in (["-n"], []))
    assert dry.stderr == real.stderr
    assert "Set language to fr" in real.stderr and "reading.strict" in real.stderr
    assert not jobs(real)


def test_clean_takes_the_options_of_a_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["clean", "senses", "--cores", "1", "-k", "--profile", "slurm", "--verbose"])
    main(["clean", "--dryrun"])
    assert capsys.readouterr().out == "Freed 0.0 MB.\nWould free 0.0 MB.\n"
    for wrong, message in {"--cours=1": "--cours", "sense": "sense", "-Cseed=x": "seed"}.items():
        with pytest.raises(SystemExit, match=message):
            main(["clean", wrong])

"""What a release stored must open in every later one. Never rewrite these folders: add new ones."""

import runpy
import shutil

import pytest

from lexloom import LexloomError, PolarSpace, Thesaurus, TokenVectors
from lexloom.change.published import PublishedChange
from lexloom.report.page import render
from lexloom.substitution.rankings import read_ranking
from runs import REPO, TARGETS, Project, published_files

STORED = REPO / "tests" / "formats" / "1"


def test_version_1_opens():
    thesaurus = Thesaurus(STORED)
    assert thesaurus.entry("kaufte").frequency == 6
    assert {other.word for other in thesaurus.neighbours("kaufen")} == {"erwerben", "malen"}
    assert PublishedChange(STORED).entry("bank", "best")["rank"] == 1
    assert next(iter(read_ranking([STORED / "substitution" / "c2v-both"])["1"])) == "solid"
    assert len(read_ranking([STORED / "substitution" / "slot"])["1"]) == 5
    (scale,) = PolarSpace(STORED).profile("a [wonderful] gift", axes=["bad:good"])
    assert scale.value > 0
    page = render(STORED, sentences=True)
    assert all(f'<section id="{branch}">' in page for branch in TARGETS)


@pytest.mark.parametrize("branch", TARGETS)
def test_a_newer_version_is_refused_by_name(tmp_path, branch):
    meta = shutil.copytree(STORED / branch, tmp_path / branch) / "meta.json"
    meta.write_text(meta.read_text().replace('"version": 1', '"version": 2', 1))
    message = f"version 2 of the format &#39;{branch}&#39;"
    assert message in render(tmp_path, sentences=True)
    if opener := {"thesaurus": Thesaurus, "polar": PolarSpace}.get(branch):
        with pytest.raises(LexloomError, match="Upgrade Lexloom"):
            opener(tmp_path)


@pytest.fixture
def released(tmp_path):
    """A project that release 1 ran on all four branches, with its cache."""
    shutil.unpack_archive(STORED.with_name("1-with-cache.tar.gz"), tmp_path)
    return Project(tmp_path)


def test_a_run_over_version_1s_results_keeps_what_users_put_there(released):
    mine = ["mine.txt", "tables/mine.tsv", "figures/mine.svg", "avg-backup/vectors.txt"]
    for file in (released.results / "thesaurus" / name for name in mine):
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    before = published_files(released.results)
    assert "Freed 0.0 MB" in released.lexloom("clean").stdout
    released.lexloom("run", "--set=thesaurus.methods=avg")
    assert published_files(released.results).keys() ^ before.keys() == {
        *(f"thesaurus/{x}" for x in ("fasttext/neighbours.parquet", "fasttext/vectors.txt")),
        "thesaurus/corpus-files.json",
    }
    assert TokenVectors(released.results)["bak"].uses[0].document == "text.txt"


def test_a_users_own_report_is_not_written_over(tmp_path):
    write = runpy.run_path(REPO / "scripts" / "report" / "report_page.py")["main"]
    shutil.copytree(STORED / "thesaurus", tmp_path / "thesaurus")
    (page := tmp_path / "report.html").write_text("<title>Sales</title>")
    with pytest.raises(LexloomError, match="is not Lexloom's report"):
        write(tmp_path / ".stamp", origin={})
    assert page.read_text() == "<title>Sales</title>"
    page.write_text("<title>Lexloom report</title> of last month")
    write(tmp_path / ".stamp", origin={})
    assert '<section id="thesaurus">' in page.read_text()

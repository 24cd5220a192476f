"""What a release stored must open in every later one. Never rewrite these folders: add new ones."""

import shutil

import pytest

from lexloom import LexloomError, PolarSpace, Thesaurus
from lexloom.change.published import PublishedChange
from lexloom.report.page import render
from lexloom.substitution.rankings import read_ranking
from runs import REPO, TARGETS

STORED = REPO / "tests" / "formats" / "1"


def test_version_1_opens():
    thesaurus = Thesaurus(STORED)
    assert thesaurus.entry("kaufte").frequency == 6
    assert {other.word for other in thesaurus.neighbours("kaufen")} == {"erwerben", "malen"}
    assert PublishedChange(STORED).entry("bank", "best")["rank"] == 1
    assert next(iter(read_ranking([STORED / "substitution" / "c2v-both"])["1"])) == "solid"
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

"""`review --merge`: the later decision holds, and each difference is named."""

import os
import time
from pathlib import Path

import pytest

from lexloom.cli.main import main
from reviewed import HEADER, small_project

OURS, THEIRS = Path("decisions.tsv"), Path("theirs.tsv")
YES, NO, OTHER = "couch\tsofa\tsynonym\n", "couch\tsofa\trejected\n", "auto\tcar\tsynonym\n"
DOWNLOAD = "word\tneighbour\trelation\tanswered in the report\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(small_project(tmp_path).folder)


def write(file, text, days_ago):
    file.write_text(text)
    os.utime(file, (then := time.time() - days_ago * 86_400, then))


@pytest.fixture
def merge(capsys):
    def merge(file=THEIRS):
        main(["review", "--merge", str(file)])
        return "".join(capsys.readouterr())

    return merge


def test_the_later_file_holds_and_new_pairs_are_added_from_either(merge):
    write(OURS, HEADER + NO, 2)
    write(THEIRS, "Sofa,couch,synonym\ncar,auto,synonym\n", 3)
    said = merge()
    assert "auto / car is added as 'synonym'" in said and "decisions.tsv: 1.\n" in said
    assert "couch / sofa stays 'rejected'; theirs.tsv has the earlier 'synonym'" in said
    assert OURS.read_text() == HEADER + OTHER + NO
    write(THEIRS, HEADER + YES, 1)  # older than the merge above, but not than our decision
    assert "couch / sofa changes from 'rejected' to 'synonym'" in merge()
    assert OURS.read_text() == HEADER + OTHER + YES


@pytest.mark.parametrize(
    ("edited", "outcome"), [("", "deleted"), (f"#{YES}", "deleted"), (NO, "'rejected'")]
)
def test_an_old_row_undoes_no_edit_even_from_a_newer_file(merge, edited, outcome):
    write(THEIRS, HEADER + YES, 3)
    merge()
    write(OURS, HEADER + edited, 2)
    assert f"couch / sofa stays {outcome}" in merge()
    write(THEIRS, HEADER + OTHER + YES, 1)
    assert f"couch / sofa stays {outcome}" in merge()
    assert OURS.read_text() == HEADER + OTHER + edited


def test_a_row_that_is_commented_out_stays_so_without_a_history(merge):
    write(OURS, f"{HEADER}#{YES}", 2)
    write(THEIRS, HEADER + YES, 1)
    assert "couch / sofa stays deleted" in merge()
    assert OURS.read_text() == f"{HEADER}#{YES}"


def test_a_changed_answer_is_merged_and_the_first_download_no_longer(merge):
    write(THEIRS, HEADER + YES, 3)
    merge()
    write(second := Path("second.tsv"), HEADER + NO, 2)
    assert "changes from 'synonym' to 'rejected'" in merge(second)
    assert "stays 'rejected'" in merge()
    assert OURS.read_text() == HEADER + NO


def test_a_download_goes_by_the_time_of_each_answer(merge):
    def download(answered):
        THEIRS.write_text(f"{DOWNLOAD}{OTHER[:-1]}\tno\n{YES[:-1]}\t{answered}\n")

    download("2001-01-01T10:00:00.000Z")
    merge()
    assert OURS.read_text() == HEADER + OTHER + YES  # a lost file is restored whole
    OURS.write_text(HEADER)
    os.utime(OURS, (1e9, 1e9))  # September 2001
    assert merge().count("stays deleted") == 2
    download("2002-01-01T10:00:00.000Z")  # asked again, and answered alike
    merge()
    assert OURS.read_text() == HEADER + YES


def test_the_notes_and_comments_of_both_files_are_kept_once(merge):
    write(OURS, f"# Ours\n{HEADER[:-1]}\tnote\n{YES[:-1]}\task Jo\n", 1)
    theirs = (
        "who;word;neighbour;relation;Note\nAl;sofa;couch;rejected;-1\n# Sure\nAl;car;auto;synonym"
    )
    write(THEIRS, theirs, 2)
    for _ in range(2):
        merge()
        assert OURS.read_text() == (
            f"# Ours\n{HEADER[:-1]}\tnote\twho\n# Sure\n{OTHER[:-1]}\t\tAl\n"
            f"{YES[:-1]}\task Jo; -1\tAl\n"
        )

"""Reading people's ratings, and their answers to the survey."""

import csv

import pytest

from lexloom import LexloomError
from lexloom.polar.oracle.axes import Axis, Pole
from lexloom.polar.scoring import survey
from lexloom.polar.scoring.ratings import read_ratings


def test_ratings(tmp_path):
    (path := tmp_path / "norms.csv").write_text(
        "Norms\nWords;VAL;;Size.M\n;M;SD;\nTRUE;7,5;1;\nwave (gesture);6;1;2\n"
    )
    assert [(str(x.marked), x.values) for x in read_ratings(path, ["valence", "size", "age"])] == [
        ("[TRUE]", {"valence": 7.5}),
        ("[wave] (gesture)", {"valence": 6, "size": 2}),
    ]


def test_a_word_may_be_unrated(tmp_path):
    (path := tmp_path / "norms.csv").write_text("word,size\ncat,2\ndog,NA\nnone,None\n")
    assert [x.values for x in read_ratings(path, ["size"])] == [{"size": 2}, {}, {}]


def test_a_rated_sense_may_follow_a_non_breaking_space(tmp_path):
    (path := tmp_path / "norms.csv").write_text("word,size\nwave\xa0(gesture),2\n", "utf-8")
    assert str(read_ratings(path, ["size"])[0].marked) == "[wave] (gesture)"


def test_the_survey(tmp_path):
    assert survey.by_chance() == pytest.approx([0.5, 0.222, 0.083, 0.024, 0.004], abs=5e-4)
    axes = [
        Axis(f"a{n}", *(Pole(f"p{m}", f"w{m}", "") for m in (2 * n, 2 * n + 1))) for n in range(30)
    ]
    tops = [[4, 3, 2, 1, 0], [5, 6, 7, 8, 9]]
    form, key = survey.questionnaire([("a [b]", top) for top in tops], axes, 0)
    assert len({(row[0], row[2]) for row in form[1:]}) == 20
    other = next(row[2] for row in form[11:] if int(row[2][1:]) not in tops[1])
    for row in form[1:]:
        wanted = ["a0", "a1", "a2", "a3", "a4"] if row[0] == 1 else ["a5", "a6", "a8", "a9", other]
        row[-1] = "X" if row[2] in wanted else ""

    def score():
        for name, table in {"answers": form, "key": key}.items():
            with (tmp_path / name).open("w") as file:
                csv.writer(file, delimiter=";").writerows(table)
        return survey.score_answers([tmp_path / "answers"], tmp_path / "key")

    assert score() == ([1, 1, 0.5, 0.5, 0.5], 2)
    next(row for row in form[1:] if row[-1])[-1] = ""
    with pytest.raises(LexloomError, match="line 2: item 1 has 4 choices"):
        score()

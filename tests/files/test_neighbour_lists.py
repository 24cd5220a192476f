"""Other people's neighbour lists."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexloom import LexloomError
from lexloom.thesaurus.scores.outside import holds_lists, load_lists
from saved_tables import FAULTY_NUMBERS, RESULTS

WORDS = ["cat", "dog", "fox"]


@pytest.mark.parametrize(
    ("arguments", "queries"),
    [
        ("lists-similarity.tsv", 2),
        ("key-with-spaces.vec", 2),
        ("blank-key.vec", 2),
        ("lists.tsv --gold gold-quoted-headed.csv --gold-layout headed", 1),
        ("lists.tsv --gold solr.txt", 2),
    ],
)
def test_perfect_thesauri_score_100(lexloom, arguments, queries):
    printed = lexloom("score", "thesaurus", *arguments.split(), *RESULTS).out
    assert float(printed.splitlines()[1].split()[2]) == 100
    assert f"\n{queries} queries" in printed


def nearest_to_cat(path):
    assert holds_lists(path)
    return [WORDS[n] for n in load_lists(path, WORDS, 2).neighbours[0]]


@pytest.mark.parametrize(
    "text",
    [
        "word,neighbor,cos_sim\ncat,fox,0.1\ncat,dog,0.9\n",
        "word,neighbour,cosine distance\ncat,fox,0.9\ncat,dog,0.1\n",
        ",word,neighbour,score\n0,cat,fox,0.1\n1,cat,dog,0.9\n",
        "word,pos,neighbour,score\ncat,,fox,0.1\ncat,N,dog,0.9\n",
        "w1,w2,sim\ncat,fox,0.1\ncat,dog,0.9\n",
        "w1,w2,distance\ncat,fox,0.9\ncat,dog,0.1\n",
        "cat,fox,1\ncat,dog,0\n",
        "1,cat,fox,0.1\n2,cat,dog,0.9\n",
        "cat,dog,fox\n",
        "cat,dog,fox\n\u200b\n",
        "My lists\n\ncat,fox,0.1\ncat,dog,0.9\nTotal,,1\n",
        "lemma,word,neighbour,position,score\nx,cat,fox,N,0.1\nx,cat,dog,N,0.9\n",
    ],
)
def test_lists_are_ordered_by_what_their_numbers_mean(saved, text):
    assert nearest_to_cat(saved(text)) == ["dog", "fox"]


@pytest.mark.parametrize("score", ["", "0,1", *FAULTY_NUMBERS])
@pytest.mark.parametrize("line", [1, 3])
@pytest.mark.parametrize("header", [[], ["word,neighbour,score"]])
def test_one_faulty_score_does_not_put_lists_in_the_order_of_rows(saved, score, line, header):
    rows = ["cat,fox,0.1", "cat,dog,0.9"]
    rows.insert(line - 1, f"dog,fox,{score}")
    with pytest.raises(LexloomError, match=f"line {line + len(header)}: expected a word"):
        nearest_to_cat(saved("\n".join(header + rows)))


def test_what_lists_leave_out_is_said(saved, capsys):
    assert nearest_to_cat(saved("cat,fox,2,0.1\ncat,dog,1,0.9\n")) == ["fox", "dog"]
    assert "in the order of their rows" in capsys.readouterr().err
    assert nearest_to_cat(saved("cat,dog,fox\ncat.,fox\n")) == ["dog", "fox"]
    assert (
        "1 of 3 pairs for a word outside the vocabulary, such as 'cat.'" in capsys.readouterr().err
    )


def test_a_column_of_unknown_meaning_is_named(saved, tmp_path, capsys):
    assert nearest_to_cat(saved("word,neighbour,x\ncat,fox,0.1\ncat,dog,0.9\n")) == ["fox", "dog"]
    assert "To order them by x" in capsys.readouterr().err
    table = {"word": ["cat"] * 2, "neighbor": ["fox", "dog"], "similarity": [0.1, 0.9]}
    pq.write_table(pa.table(table), tmp_path / "lists")
    assert nearest_to_cat(tmp_path / "lists") == ["dog", "fox"]

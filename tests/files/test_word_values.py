"""Files of a word and a number: gold and predicted change."""

import pytest

from lexloom import LexloomError
from lexloom.change.evaluation.word_values import read_binary, read_values
from saved_tables import FAULTY_NUMBERS, SCORING


@pytest.mark.parametrize(
    "gold", ["gold.tsv", "gold-row-numbers.csv", "gold-two-values.csv", "stats_groupings.csv"]
)
def test_a_gold_of_change_gives_one_score_in_any_layout(lexloom, gold):
    printed = lexloom("score", "change", "predicted.tsv", gold).out
    assert printed.startswith("Spearman 0.7000") and "on 5 of 5 words" in printed


def test_a_faulty_first_row_is_no_header(lexloom):
    with pytest.raises(SystemExit, match="line 1: expected a word, a tab and a number"):
        lexloom("score", "change", "predicted.tsv", "gold-bad-first-row.tsv")


@pytest.mark.parametrize(
    "text",
    [
        ",0\ncat,0.5\ndog,1\n",
        ",word,change\n0,cat,0.5\n1,dog,1\n",
        ",0,1\n0,cat,0.5\n1,dog,1\n",
        '"word" "score"\n"1" "cat" 0.5\n"2" "dog" 1\n',
        "word\tscore\n1\tcat\t0.5\n2\tdog\t1\n",
        "1,cat,0.5\n2,dog,1\n",
        "id;pos;lemma;freq;score\n7;N;cat;12;0,5\n8;N;dog;9;1\n9;N;fox;3;\n",
        "Wort;Wortart;Wandel\ncat;N;0,5\ndog;N;1\n",
        "score,word\n0.5,cat\n1,dog\n",
        "Gold of 2024\n\nWort\tWert\ncat\t0.5\ndog\t1\n",
        "Gold of 2024\n\ncat\t0.5\ndog\t1\n",
        "cat\t\t0.5\n\tdog\t1\n",
        "cat; 0,5\ndog; 1,0\n",
        "Gold\ncat\t0.5\ndog\t1\n",
        "word score\ncat 0.5\ndog 1\n",
        "#word\tscore\ncat\t0.5\ndog\t1\n",
        "word,score\ncat,0,5\ndog,1\n",
        "word\tcos. dist.\ncat\t0.5\ndog\t1\n",
        "Entry,Result\nword,score\ncat,0.5\ndog,1\n",
        "cat\t0.5\ndog\t1\nTotal\t1.5\n",
        "```csv\ncat,0.5\ndog,1\n```\n",
    ],
)
def test_values_in_other_layouts(saved, text):
    assert read_values(saved(text)) == {"cat": 0.5, "dog": 1}


@pytest.mark.parametrize(("first", "taken"), [("fox\t", "title"), ("fox\thigh", "header")])
def test_a_first_row_that_may_be_data_is_named(saved, capsys, first, taken):
    assert read_values(saved(f"{first}\ncat\t0.5\ndog\t1\n")) == {"cat": 0.5, "dog": 1}
    assert f"took line 1 for a {taken}" in capsys.readouterr().err


def test_values_of_odd_words_and_of_either_kind(saved):
    odd = {"word": 1, "#tag": 2, "1,2-diol": 3, "1984": 4}
    for mark in "\t;, ":
        assert read_values(saved("".join(f"{x}{mark}{n}\n" for x, n in odd.items()))) == odd
    assert read_binary(SCORING / "stats_groupings.csv")["candle"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((f"cat\t{x}\ndog\t1\nfox\t2\n", "line 1") for x in FAULTY_NUMBERS),
        ("cat O.4\ndog 1\n", "line 1"),
        ("cat,0,0.5\ndog,1,0.7\n", "add a header"),
        ("cat 0 0.5\ndog 1 0.7\n", "add a header"),
        ("word,apd,prt\ncat,0,0.5\ndog,1,0.7\n", "which columns .* apd, prt"),
    ],
)
def test_ambiguous_values_are_refused(saved, text, message):
    with pytest.raises(LexloomError, match=message):
        read_values(saved(text))

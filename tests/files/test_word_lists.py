"""Lists of single words."""

import pytest

from lexloom.lexicon.user_files import read_word_list


@pytest.mark.parametrize(
    "text", [",0\n0,cat\n1,dog\n", '"","x"\n"1","cat"\n"2","dog"\n', '"x"\n"1" "cat"\n"2" "dog"\n']
)
def test_word_lists_from_pandas_and_r(saved, text):
    assert read_word_list(saved(text)) == ["cat", "dog"]


def test_the_names_that_r_makes_up_are_no_words(saved):
    assert read_word_list(saved("V1,V2\ncat,dog\n")) == read_word_list(saved("cat,dog\n"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wort;Anzahl\ncat;2\ndog;7\n", ["cat", "dog"]),
        ("cat,2\ndog,7\ntotal,5\n", ["cat", "dog", "total"]),
        ("cat\n\u200b\ndog\n", ["cat", "dog"]),
        ("cat,N\n1984,N\n", ["cat", "1984"]),
        ("cat|NOUN\ndog|VERB\n", ["cat|NOUN", "dog|VERB"]),
    ],
)
def test_words_that_look_like_parts_of_a_table(saved, text, expected):
    assert read_word_list(saved(text)) == expected

"""What holds for every reader of tables."""

import time
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from fuzzing import for_all
from lexloom import LexloomError
from lexloom.change.evaluation.word_values import read_values
from lexloom.files.tables import read_rows
from lexloom.lexicon.user_files import read_groups, read_word_list
from lexloom.pairs import decisions_file
from lexloom.polar.oracle.pole_file import read_poles
from lexloom.polar.scoring.ratings import read_ratings
from lexloom.senses.drafting.edits import read_edits
from lexloom.substitution.levels import Levels
from lexloom.thesaurus.scores.outside import load_lists


def test_words_are_spelt_as_in_the_corpus(saved):
    edits = read_edits(saved("ice\xa0cream\trename\tIt’s [ice\xa0cream].\t“sweet”\n"))
    assert edits == [("ice cream", "rename", "It's [ice cream].", "“sweet”")]
    assert Levels([saved("o’clock,A1\n")]).of("o'clock", "adverb") == "A1"


def seconds(work, *arguments):
    start = time.process_time()
    with suppress(LexloomError):
        work(*arguments)
    return time.process_time() - start


@pytest.mark.slow
@pytest.mark.parametrize("piece", ['a ""line"", more\n', 'a",b,"c\n', '"a\n', " ", "1", "1,", '""'])
@pytest.mark.parametrize("read", [read_groups, read_values])
def test_time_grows_with_the_size_of_a_cell(saved, piece, read):
    small, large = (seconds(read, saved(f'a,b\nc,"{piece * n}d"\n')) for n in (3000, 30_000))
    assert large < 30 * small + 0.2


BITS = ["a", "é", "1", "0,5", "word", "neighbour", "score", "NA", "#", "=>", "\\", *'\t;,"\n\n ']


@pytest.mark.slow
def test_any_text_is_read_or_refused(saved):
    def check(text):
        path = saved(text)
        with suppress(LexloomError):
            lines = [row.line for row in read_rows(path)]
            assert lines == sorted(set(lines))
        for read in readers:
            with suppress(LexloomError):
                read(path)

    readers = [
        *(read_word_list, read_groups, read_values, read_edits, decisions_file.read, read_poles),
        lambda path: load_lists(path, ["a", "é", "word"], 2),
        lambda path: read_ratings(path, ["score"]),
        lambda path: Levels([path]),
    ]
    bits = st.sampled_from(BITS) | st.text(max_size=3)
    cell = st.sampled_from([*BITS[:10], "", "0", "2", "Total", "A1", "drop", "[a]", "\xad", "a b"])
    tables = st.builds(
        lambda rows, mark: "\n".join(map(mark.join, rows)),
        st.lists(st.lists(cell, max_size=4), max_size=6),
        st.sampled_from("\t;, "),
    )
    for_all(st.lists(bits, max_size=40).map("".join) | tables, check)

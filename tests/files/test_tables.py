"""From a table's text to its cells."""

import csv
import io

import pytest
from hypothesis import strategies as st

from fuzzing import for_all
from lexloom import LexloomError
from lexloom.files.tables import read_named, read_rows

BITS = ["a", "é", "1", "0,5", "word", "neighbour", "score", "NA", "=>", "\\", *';,"\n\n ']
CELL = st.lists(st.sampled_from(BITS), max_size=5).map("".join)


def cells(path):
    return [row.cells for row in read_rows(path)]


def test_a_header_without_a_cell_over_row_numbers(saved):
    rows = read_named(saved("level\tword\n1\tA1\tcat\n2\tB1\tdog\n"), {"word": [], "level": []})
    assert rows == [(2, {"word": "cat", "level": "A1"}), (3, {"word": "dog", "level": "B1"})]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (' "a, b" , "" , "c ""d"" , e" \nf,g,h', [["a, b", "", 'c "d" , e'], ["f", "g", "h"]]),
        ('1,"a\nb" ,"c\nd" \n2,""" , e",f', [["1", "a\nb", "c\nd"], ["2", '" , e', "f"]]),
        ("1,a;b,2\n3,c,4\n5,d;e;f,6", [["1", "a;b", "2"], ["3", "c", "4"], ["5", "d;e;f", "6"]]),
        ('"So it\t1\ngoes."\t2\n', [['"So it', "1"], ['goes."', "2"]]),
        ('1\t"So it\n2\tgoes."\n', [["1", '"So it'], ["2", 'goes."']]),
        ('0\tx\n1\t"a\n\tb\n\tc"\n', [["0", "x"], ["1", "a\n\tb\n\tc"]]),
        ('a;"Sie" sagen\nb;c\n', [["a", '"Sie" sagen'], ["b", "c"]]),
        ('"1" "a \\"b\\" c" 2\n', [["1", 'a "b" c', "2"]]),
        ("car;auto, motor, van\nbig;large, huge, vast", None),
    ],
)
def test_padded_stray_and_escaped_quotes(saved, text, expected):
    assert cells(saved(text)) == (expected or [line.split(";") for line in text.splitlines()])


def test_a_quote_that_may_join_rows_is_refused(saved):
    with pytest.raises(LexloomError, match="line 1: a cell opens with a quote that does not close"):
        cells(saved('1,"a\n2,b\n3,"c\nd"\n'))


def test_a_guessed_encoding_is_said(tmp_path, capsys):
    (path := tmp_path / "table").write_bytes("поезд;состав\nстанция;вокзал\n".encode("cp1251"))
    assert cells(path) == [["поезд", "состав"], ["станция", "вокзал"]]
    assert "took its encoding for cp1251" in capsys.readouterr().err


@pytest.mark.slow
def test_what_the_csv_module_writes_is_read_back(saved):
    def check(example):
        rows, mark, quoting = example
        rows = [["id", "text", "end"], *([str(n), cell, "x"] for n, cell in enumerate(rows))]
        csv.writer(out := io.StringIO(), delimiter=mark, quoting=quoting).writerows(rows)
        assert cells(saved(out.getvalue())) == [[cell.strip() for cell in row] for row in rows]

    quotings = st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    for_all(st.tuples(st.lists(CELL, max_size=6), st.sampled_from("\t;,"), quotings), check)


@pytest.mark.slow
def test_no_row_of_an_unquoted_table_is_lost(saved):
    def check(texts):
        rows = cells(saved("".join(f"{n}\t{text}\n" for n, text in enumerate(texts))))
        assert [row[0] for row in rows] == list(map(str, range(len(texts))))

    for_all(st.lists(st.text('a ",;', max_size=6).map(lambda x: x.strip() or "a")), check)

"""Rows, cells and headers, and the word lists, values and neighbour lists that are made of them."""

import time
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import strategies as st

from fuzzing import for_all
from lexloom import LexloomError
from lexloom.change.evaluation.word_values import read_binary, read_values
from lexloom.cli.main import main
from lexloom.files.tables import read_rows
from lexloom.lexicon import solr_syntax
from lexloom.lexicon.user_files import read_groups, read_word_list
from lexloom.pairs import decisions_file
from lexloom.polar.oracle.pole_file import read_poles
from lexloom.polar.scoring.ratings import read_ratings
from lexloom.senses.drafting.edits import read_edits
from lexloom.substitution.levels import Levels
from lexloom.thesaurus.export import curation
from lexloom.thesaurus.scores.outside import holds_lists, load_lists
from runs import CASES, REPO

SCORING = CASES / "scoring"
RESULTS = ["--results", str(REPO / "tests" / "formats" / "1")]
WORDS = ["cat", "dog", "fox"]
FAULTY_NUMBERS = ["l", "0.4x", "?", "#N/A", "-", "inf", "about 0.4"]


@pytest.fixture
def lexloom(monkeypatch, capsys):
    def lexloom(*arguments):
        monkeypatch.chdir(SCORING)
        main(list(arguments))
        return capsys.readouterr()

    return lexloom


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


def test_a_gold_with_ratings_is_warned_of(lexloom, saved, capsys):
    printed = lexloom("score", "thesaurus", "lists.tsv", "--gold", "gold-similarity.csv", *RESULTS)
    assert "whatever its rating in similarity" in printed.err
    for text in ["word1\tword2\tPOS\tSimLex999\na\tb\tN\t1.5\n", "a b 7.5\n", "a,b,1,2.5\n"]:
        assert read_groups(saved(text)) == [["a", "b"]]
        assert "whatever its rating" in capsys.readouterr().err
    assert read_groups(saved("id,word,synonym,count\n1,a,b,7\n")) == [["a", "b"]]
    assert "whatever" not in capsys.readouterr().err


def test_a_solr_export_is_accepted_and_rejected_as_it_stands(lexloom):
    def rules(*arguments):
        printed = lexloom("export", "solr", *arguments, *RESULTS).out
        return [line for line in printed.splitlines() if line and not line.startswith("#")]

    lines = (SCORING / "solr.txt").read_text().splitlines()
    assert rules("--threshold", "2", "--accept", "solr.txt") == lines
    assert rules("--threshold", "0", "--reject", "solr.txt") == [
        "erwerben => erwerben, malen",
        "kaufen => kaufen, malen",
        "malen => malen, erwerben, kaufen",
    ]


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


def test_the_head_comes_first_wherever_its_column_stands(saved):
    assert read_groups(saved("synonym,word\nauto,car,van\n")) == [["car", "auto", "van"]]


def test_one_missing_rating_makes_no_words_of_the_others(saved, capsys):
    assert read_groups(saved("a,b,1.5\nc,d\ne,f,2\n")) == [["a", "b"], ["c", "d"], ["e", "f"]]
    assert "whatever its rating" in capsys.readouterr().err


def test_words_are_spelt_as_in_the_corpus(saved):
    edits = read_edits(saved("ice\xa0cream\trename\tIt’s [ice\xa0cream].\t“sweet”\n"))
    assert edits == [("ice cream", "rename", "It's [ice cream].", "“sweet”")]
    assert Levels([saved("o’clock,A1\n")]).of("o'clock", "adverb") == "A1"


def test_a_list_in_a_cell_is_cut_between_its_words_only(saved):
    path = saved('a,"mail,e-mail;post"\nb,"N,N-dimethyl,1,2-diol,1,000"\n')
    assert read_groups(path) == [
        ["a", "mail", "e-mail", "post"],
        ["b", "N,N-dimethyl", "1,2-diol", "1,000"],
    ]


ACT = "Food, Drug, and Cosmetic Act"


@pytest.mark.parametrize(
    "text",
    [
        f'"{ACT}",FDCA\nsofa,couch\n',
        f"{ACT}\tFDCA\nsofa\tcouch\n",
        f"{ACT};FDCA\nsofa;couch\n",
        f"FDCA\t{ACT}\nsofa\tcouch\n",
        "Food\\, Drug\\, and Cosmetic Act, FDCA\nsofa, couch\n",
    ],
)
def test_a_term_with_commas_is_accepted_and_rejected_whole(saved, capsys, text):
    rules = curation.accept({}, saved(text))
    assert set(rules) == {(ACT, "FDCA"), ("FDCA", ACT), ("sofa", "couch"), ("couch", "sofa")}
    assert curation.reject(rules, saved(text)) == {}
    assert not capsys.readouterr().err


def test_only_a_later_cell_is_a_list(saved):
    path = saved("Paris, Texas\tParis\ncar\tauto, automobile\nsofa\tcouch\tsettee\n")
    assert read_groups(path) == [
        ["Paris, Texas", "Paris"],
        ["car", "auto", "automobile"],
        ["sofa", "couch", "settee"],
    ]


def test_a_file_in_the_manner_of_openthesaurus(saved):
    lines = [
        "# Made up, in the same format",
        "Kahn (ugs., abwertend);Boot (Hauptform);Nachen (geh., veraltet)",
        "(sich) sputen (ugs.);eilen;rennen (wie (ein) Wiesel; schnell)",
        "Kopf;Haupt [geh.];Birne (ugs., fig.)",
        "bald;eh man weiß, wie",
    ]
    assert read_groups(saved("\n".join(lines))) == [
        ["Kahn", "Boot", "Nachen"],
        ["sputen", "eilen", "rennen"],
        ["Kopf", "Haupt", "Birne"],
        ["bald", "eh man weiß, wie"],
    ]


def test_brackets_that_belong_to_a_term_stay(saved):
    path = saved("401(k),plan (US, informal)\n(S)-ibuprofen,dexibuprofen\n(c),copyright\n")
    assert read_groups(path) == [
        ["401(k)", "plan"],
        ["(S)-ibuprofen", "dexibuprofen"],
        ["(c)", "copyright"],
    ]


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


def test_a_solr_mapping_is_read_back():
    def check(words):
        line = solr_syntax.write_mapping(words[0], words[1:])
        assert solr_syntax.read_sides(line) == [words[:1], words]

    words = st.text("a\\,=># ", min_size=1).map(lambda x: x.strip() or "a")
    for_all(st.lists(words, min_size=1, max_size=4), check)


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

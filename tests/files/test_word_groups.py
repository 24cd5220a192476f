"""Groups of synonyms, in a table or in Solr's syntax."""

import pytest
from hypothesis import strategies as st

from fuzzing import for_all
from lexloom.lexicon import solr_syntax
from lexloom.lexicon.user_files import read_groups
from lexloom.thesaurus.export import curation
from saved_tables import RESULTS, SCORING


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


def test_the_head_comes_first_wherever_its_column_stands(saved):
    assert read_groups(saved("synonym,word\nauto,car,van\n")) == [["car", "auto", "van"]]


def test_one_missing_rating_makes_no_words_of_the_others(saved, capsys):
    assert read_groups(saved("a,b,1.5\nc,d\ne,f,2\n")) == [["a", "b"], ["c", "d"], ["e", "f"]]
    assert "whatever its rating" in capsys.readouterr().err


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


def test_a_solr_mapping_is_read_back():
    def check(words):
        line = solr_syntax.write_mapping(words[0], words[1:])
        assert solr_syntax.read_sides(line) == [words[:1], words]

    words = st.text("a\\,=># ", min_size=1).map(lambda x: x.strip() or "a")
    for_all(st.lists(words, min_size=1, max_size=4), check)

"""The file of decisions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lexloom import LexloomError
from lexloom.pairs import decisions_file
from runs import stages

SAVED = "word\tneighbour\trelation\ncar\tvehicle\tbroader\ncouch\tsofa\tsynonym\n"
WORDS = ["car", "vehicle", "couch", "sofa", "men", "MEN", "syndrome"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "decisions.tsv"


def test_a_decision_overrules_the_run_both_ways_round(file):
    file.write_text(SAVED + "syndrome\tMEN\trejected\n")
    rows = decisions_file.read(file, WORDS).rows()
    assert {pair: row[2:] for pair, row in rows.items()} == {
        ("car", "vehicle"): ("broader", 0, 1, "decision"),
        ("vehicle", "car"): ("narrower", 0, 1, "decision"),
        ("MEN", "syndrome"): ("related", 0, 0, "decision"),  # but nothing is said of "men"
        ("syndrome", "MEN"): ("related", 0, 0, "decision"),
        ("couch", "sofa"): ("synonym", 1, 1, "decision"),
        ("sofa", "couch"): ("synonym", 1, 1, "decision"),
    }


@pytest.mark.parametrize(
    "content",
    [
        SAVED.replace("\t", ";").replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        SAVED.upper().encode("utf-16"),
        b'Our pairs,,\n,,\nRelation,Word,Neighbor\n"narrower",Vehicle,car\nsynonym, sofa ,couch',
        b"sofa,couch,synonym\ncar,vehicle,broader\n",
        (SAVED + SAVED).encode(),
    ],
)
def test_a_file_as_users_save_it_reads_the_same(file, content):
    file.write_bytes(content)
    with decisions_file.editing(file, WORDS):
        pass
    assert file.read_text().removeprefix("# Our pairs\n") == SAVED


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a\tb\tsinonym", "line 4: 'sinonym' is not a relation. Did you mean 'synonym'"),
        ("a\tb\t\x1b[2J", r"line 4: '\\x1b\[2j' is not a relation"),
        ("a\tb", "line 4: expected a word, a neighbour and a relation"),
        ("vehicle\tcar\tbroader", "lines 2 and 4: .* decided in two ways"),
        ("<<<<<<< HEAD", "line 4: git has marked a conflict"),
    ],
)
def test_a_faulty_file_is_named_and_left_alone(file, row, message):
    file.write_text(SAVED + row)
    with pytest.raises(LexloomError, match=message), decisions_file.editing(file):
        pass
    assert file.read_text() == SAVED + row


def test_notes_comments_and_awkward_words_survive(file):
    file.write_text("# Ours\nnote\tword\tneighbour\trelation\nask Jo\tsofa\tcouch\tsynonym\n")
    awkward = [("#tag", "=1+1"), ('"a', 'b" c'), ("-ase", "1,2-diol")]
    for pair in awkward:
        with decisions_file.editing(file) as sheet:
            sheet.put(*pair, "variant")
    assert set(decisions_file.read(file).verdicts) == {*awkward, ("couch", "sofa")}
    text = file.read_text()
    assert text.startswith("# Ours\nword\tneighbour\trelation\tnote\n")
    assert "\n'#tag\t'=1+1\t" in text and text.endswith("couch\tsofa\tsynonym\task Jo\n")


COMMENTED = (
    '# Ours, as of May\n# Ask Jo, or Al, "first\n#day\tyear\tsynonym\n'
    "word\tneighbour\trelation\tnote\n"
    '# cars, vans\ncar\tvehicle\tbroader\t"see\n# 12"\n'
    "# day\tweek\tsynonym\ta note\n# a, b\n# c, d\ncouch\tsofa\tsynonym\n# The end, for now\n"
)


def test_a_comment_decides_nothing_and_stays_where_it_is(file):
    file.write_text(COMMENTED)
    with decisions_file.editing(file) as sheet:
        assert set(sheet.verdicts) == {("car", "vehicle"), ("couch", "sofa")}
    assert file.read_text() == COMMENTED
    file.write_text(COMMENTED.replace("#day", "day").replace("# day", "day"))
    assert len(decisions_file.read(file).verdicts) == 4


def test_comments_as_a_spreadsheet_saves_them(file):
    file.write_text('"# Ours, all",,\nword,neighbour,relation\n#a,b,synonym\n"#c","d","synonym"\n')
    assert decisions_file.read(file).text() == (
        "# Ours, all\nword\tneighbour\trelation\n#a\tb\tsynonym\n#c\td\tsynonym\n"
    )


def test_rows_that_agree_keep_all_their_notes(file):
    header = "word\tneighbour\trelation\tnote\twho\n"
    file.write_text(header + "a\tb\tbroader\tsure\tJo\nb\ta\tnarrower\tsee p. 3\tJo\tlate\n")
    with decisions_file.editing(file):
        pass
    assert file.read_text() == f"{header[:-1]}\t\na\tb\tbroader\tsure; see p. 3\tJo\tlate\n"


def test_sessions_at_once_lose_nothing(file):
    def decide(number):
        with decisions_file.editing(file) as sheet:
            sheet.put("a", f"b{number}", "synonym")

    with ThreadPoolExecutor(4) as sessions:
        list(sessions.map(decide, range(20)))
    assert len(decisions_file.read(file).verdicts) == 20


@pytest.mark.slow
def test_the_setting_redoes_no_work():
    before, after = stages(), stages("thesaurus.decisions=other.tsv")
    assert {stage for stage in before if before[stage] != after[stage]} <= {"publish"}

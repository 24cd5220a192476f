"""Real runs with the shipped weights, and all that reads them."""

import io
import json
import shutil
from contextlib import redirect_stdout
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect

from lexloom.cli.main import main
from lexloom.senses.scoring.benchmarks import read_benchmark
from pages import check_the_view, look_up, page_text, show_scores
from reviewed import write_relations
from runs import CASES, REPO, Project, stages
from sense_runs import LINES, with_wordnet

pytestmark = pytest.mark.slow
HOSTILE = "=The bank paid </script><img src=x> [interest] on every\x1b[2J deposit."
RIVER = ("river", "stream", "canal", "water", "boat", "creek", "grassy")


@pytest.fixture(scope="module")
def built(tmp_path_factory, wordnet_tables):
    config = {"corpus": "texts.txt", "contexts": {"min": 3}, "senses": {"words": "words.txt"}}
    project = with_wordnet(tmp_path_factory.mktemp("senses"), config, wordnet_tables)
    (project.folder / "texts.txt").write_text((CASES / "senses.txt").read_text() + HOSTILE)
    (project.folder / "words.txt").write_text("Banks\ndoctor\nshore\nunicorn\n")
    with redirect_stdout(io.StringIO()) as printed:
        project.build("senses")
    project.printed = printed.getvalue()
    return project


@pytest.fixture
def say(project, capsys):
    def say(*arguments):
        capsys.readouterr()
        main(list(map(str, arguments)))
        return capsys.readouterr()

    return say


@pytest.fixture
def entry(say):
    return lambda *arguments: json.loads(say("senses", *arguments, "--json").out)


def words(rows):
    return [row["word"] for row in rows]


def test_a_homonym_is_split_and_each_sense_has_its_own_company(entry, built):
    money, river = entry("bank")["senses"]
    assert (money["share"], river["share"]) == (17 / 27, 10 / 27)
    assert (money["neighbours"][0]["word"], river["neighbours"][0]["word"]) == ("lender", "shore")
    assert (money["neighbours"][0]["sense"], river["neighbours"][0]["sense"]) == (None, 1)
    assert "lender" in money["label"] and "shore" in river["label"]
    assert (money["source"], river["source"]) == ("bank%1:14:00::", "bank%1:17:01::")
    assert not river["collocates"]  # "bank of the river" occurs three times, which is too few
    assert all(any(x in use["text"] for x in RIVER) for use in river["examples"])
    assert HOSTILE not in [use["text"] for use in money["examples"]]
    assert all(x["text"][x["start"] : x["end"]].startswith("bank") for x in money["examples"])
    assert {use["document"] for use in money["examples"]} == {"texts.txt"}
    assert "not in the corpus: unicorn" in built.printed


def test_the_table_of_uses(built):
    uses = pq.read_table(built.results / "senses/best/uses.parquet").to_pylist()
    assert set(words(uses)) == {"bank", "doctor", "shore"}
    assert len({use["id"] for use in uses}) == len(uses)
    for use in uses:
        is_river = use["word"] == "bank" and any(x in use["text"] for x in RIVER)
        assert use["sense"] == 1 + is_river, use


def test_a_covered_word_needs_neither_the_cache_nor_torch(project, say):
    shutil.rmtree(project.results / "cache")
    done = project.lexloom("senses", "DOCTORS", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "1 sense in" in done.stdout and "physician (synonym)" in done.stdout
    assert " pyarrow" in done.stderr and " torch" not in done.stderr
    with pytest.raises(SystemExit, match="--forcerun sense_sample"):
        say("senses", "lender")


def test_other_words_are_looked_up_as_a_run_would_describe_them(project, entry, say):
    asked = {word: entry(word) for word in ("physicians", "financial crisis", "drifted")}
    assert [(x["word"], x["frequency"]) for x in asked.values()] == [
        ("physician", 6),
        ("financial crisis", 2),
        ("drift", 2),
    ]
    Path("words.txt").write_text("\n".join(["bank", "doctor", "shore", *asked]))
    project.build("senses")
    for word, before in asked.items():
        (one,), (other,) = entry(word)["senses"], before["senses"]
        assert [one[x] for x in ("examples", "collocates")] == [
            other["examples"],
            other["collocates"],
        ]
    assert entry("physician")["senses"][0]["neighbours"][0]["word"] == "doctor"
    with pytest.raises(
        SystemExit, match=r"'doctr' does not occur in the corpus\. Did you mean 'doctor'"
    ):
        say("senses", "doctr")


def test_a_concordance_is_in_columns_and_obeys_nothing(say):
    heading, *lines = say("concordance", "bank", "--sense", 2).out.splitlines()
    assert heading.startswith("2. sloping land") and len(lines) == 10
    assert len({line.index("[bank") for line in lines}) == 1
    whole = say("concordance", "bank").out
    assert whole.count("[bank") == 27 and "<img" in whole and "\x1b" not in whole
    with pytest.raises(SystemExit, match=r"no sense '3'\. It has the senses 1 to 2"):
        say("concordance", "bank", "--sense", 3)


def test_edits_show_at_once_and_survive_a_run_that_renumbers_the_senses(project, entry):
    assert entry("bank", "--rename", 2, "=river side")["senses"][1]["label"] == "=river side"
    assert "\t'=river side" in Path("sense-edits.tsv").read_text()
    # Now the river is the commoner sense, and the sentence that names it has gone.
    named = Path("sense-edits.tsv").read_text().replace("[", "").replace("]", "")
    Path("texts.txt").write_text("\n".join(x for x in LINES[10:] if x not in named))
    project.build("senses")
    river, money = entry("bank")["senses"]
    assert (river["label"], river["uses"], money["uses"]) == ("=river side", 9, 6)
    assert [x["share"] for x in entry("bank", "--drop", 2)["senses"]] == [1]
    again = project.build("senses")
    assert again["encode"] == again["entries"] == 1 and "induce" not in again
    uses = pq.read_table(project.results / "senses/best/uses.parquet").to_pylist()
    assert words(uses).count("bank") == 9


def test_senses_can_be_merged(entry, say):
    for flags, message in (("--merge 1 1", "two senses"), ("--drop 1 2", "without a sense")):
        with pytest.raises(SystemExit, match=message):
            say("senses", "bank", *flags.split())
    assert not Path("sense-edits.tsv").exists()
    assert [x["uses"] for x in entry("bank", "--merge", 1, 2)["senses"]] == [27]
    assert [x["uses"] for x in json.loads(say("export-senses", "json").out)[0]["senses"]] == [27]


def test_out_replaces_an_earlier_export_and_nothing_else(say):
    for form in ("json", "wn-lmf"):
        say("export-senses", form, "--out", form)
        say("export-senses", form, "bank", "--out", form)
        assert Path(form).read_text() == say("export-senses", form, "bank").out
    Path("mine.json").write_text('[\n {\n  "word": "bank"\n }\n]\n')
    for form in ("json", "durel"):
        for name in ("sense-edits.tsv", "words.txt", "mine.json", "results/senses/meta.json"):
            with pytest.raises(SystemExit, match="Give --out another name"):
                say("export-senses", form, "--out", name)
    assert not Path("sense-edits.tsv").exists()


def test_exported_uses_are_a_benchmark(project, say, entry, visit):
    assert json.loads(say("export-senses", "json").out)[0] == entry("bank")
    assert say("export-senses", "wn-lmf", "bank").out.count("<Synset ") == 2
    say("export-senses", "durel", "--out", "study")
    with pytest.raises(SystemExit, match="may hold annotations"):
        say("export-senses", "durel", "--out", "study")
    Path("halves.py").write_text(
        "def senses(vectors):\n    return vectors[:, 0] > vectors[:, 0].mean()"
    )
    study = {"words": None, "data": "study", "variants.halves.method": "halves.py"}
    project.configure({"senses": study | {"methods": ["best", "halves"]}})
    assert "one sense a word" in project.lexloom("run", "senses").stdout
    scores = pq.read_table(project.results / "senses/scores.parquet").to_pylist()
    ari = {row["method"]: row["value"] for row in scores if row["metric"] == "ari"}
    assert ari["halves"] < ari["one sense a word"] == pytest.approx(2 / 3) and ari["best"] == 1
    uses = pq.read_table(project.results / "senses/best/uses.parquet")
    assert set(uses["id"].to_pylist()) == {use.id for use in read_benchmark(Path("study"))}
    show_scores(page := visit(project.results / "report.html"))
    expect(page.locator("#results")).to_contain_text("one sense a word, with 1.00 against 0.67")
    expect(page.locator(".test")).to_contain_text("Paired on the same 3 words")
    expect(page.locator("[data-method=halves]")).to_contain_text("Your own method.")


def publish_thesaurus(project, pairs):
    run = shutil.copytree(REPO / "tests/formats/1/thesaurus", project.results / "thesaurus")
    meta = json.loads((run / "meta.json").read_text())
    meta["settings"] |= {"corpus": ["texts.txt"], "language": "en"}
    (run / "meta.json").write_text(json.dumps(meta))
    rows = sorted((*way, kind, 0.9, 0.9, "model") for *x, kind in pairs for way in (x, x[::-1]))
    write_relations(run / "iso", rows)
    table = pq.read_table(run / "words.parquet")[: len(names := sorted({x[0] for x in rows}))]
    pq.write_table(table.set_column(0, "word", [names]), run / "words.parquet")


def test_the_search_export_holds_back_a_pair_of_a_minor_sense(project, say):
    publish_thesaurus(project, [("bank", x, "synonym") for x in ("lender", "shore")])
    printed = say("export", "solr")
    assert "bank => bank, lender\n" in printed.out and "shore" not in printed.out
    assert "Held back 'bank, shore': true of 37% of the uses of 'bank'." in printed.err
    assert "shore => shore, bank" in say("export", "solr", "--minor-senses").out
    Path("decisions.tsv").write_text("word\tneighbour\trelation\nbank\tshore\tsynonym\n")
    assert "shore => shore, bank" in say("export", "solr").out


def test_a_thesaurus_in_the_same_folder_names_relations(project, entry):
    assert entry("bank")["senses"][1]["neighbours"][0]["relation"] == "related"
    publish_thesaurus(project, [("bank", "shore", "sibling")])
    assert entry("bank")["senses"][1]["neighbours"][0]["relation"] == "sibling"


def test_the_report_shows_entries(project, visit):
    page = visit(project.results / "report.html")
    expect(page.locator("#senses-words a")).to_have_text(["bank"])  # it alone has two senses
    page.click("#senses-words a")
    expect(page.locator(".sense h3 small")).to_have_text(["63% of uses", "37% of uses"])
    check_the_view(page)
    page.locator(".sense").last.get_by_role("link", name="shore").first.click()
    expect(page.locator(".headword")).to_have_text("shore")
    look_up(page, "Doctors", "doctor")
    expect(page.locator("#entry-senses")).to_contain_text("physician synonym")
    show_scores(page)
    expect(page.locator("#results")).to_contain_text("Not scored")
    expect(page.locator(".recipe")).to_contain_text("likeness: 0.72")
    expect(page.locator(".recipe")).not_to_contain_text("epochs")  # nothing was trained
    assert "fished" in page_text(project.results)
    project.build("senses", "--set=report.sentences=false")
    assert "fished" not in page_text(project.results)


def test_the_stages_describe_the_commonest_words_without_wordnet(tmp_path):
    config = {"corpus": str(CASES / "senses.txt"), "vocabulary": {"source": "corpus"}}
    project = Project(tmp_path).prepare(
        config | {"senses": {"size": 2, "background": 0, "dictionary": "none"}}
    )
    assert "wordnet" not in project.build("senses")
    entries = pq.read_table(project.results / "senses/best/entries.parquet").to_pylist()
    sizes = {entry["word"]: [sense["uses"] for sense in entry["senses"]] for entry in entries}
    assert sizes == {"bank": [16, 10], "doctor": [22]}


def test_only_what_a_setting_touches_runs_again():
    before = stages(branch="senses")
    after = stages("senses.linkage.likeness=0.5", branch="senses")
    assert {x for x in before if before[x] != after[x]} == {
        "induce",
        "sense_lines",
        "encode",  # of those lines, which reuses the vectors that it has
        "entries",
        "score_senses",
        "publish",
    }
    assert stages("encoder.model=gpt2", branch="senses")["encode"] == before["encode"]

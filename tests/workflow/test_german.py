"""With `language` alone, and the shipped weights."""

import json
import random
from importlib import metadata

import pytest

from lexloom.change.published import PublishedChange
from lexloom.cli.main import main
from lexloom.corpus.tagging import installed_pipeline
from lexloom.search.published import PublishedSearch
from lexloom.senses.lookups.published import PublishedSenses
from runs import Project

TALKS = ["Debatte", "Diskussion"]
TALK = [
    "Wir führen eine sachliche {} über Artikel {} des Gesetzes.",
    "In der öffentlichen {} kamen {} Redner zu Wort.",
    "Nach einer langen, hitzigen {} wurde um {} Uhr entschieden.",
]
NOUNS = ["Brücke", "Straße", "Schule", "Rente", "Steuer", "Krankheit"]
FRAMES = [
    "Die {} ist seit {} Jahren ein Thema, und der Schutz der Bürger bleibt wichtig.",
    "Über die {} haben wir im Ausschuss {} Stunden gesprochen, nicht über das Klima.",
    "Für den Klimaschutz und die {} gibt es {} Anträge, denen wir zugestimmt haben.",
    "Wir stimmen bei der {} in {} Punkten zu, weil der Schutz dem Klima hilft.",
    "Bei der {} stimmt die Zahl {} nicht, obwohl er gestern noch zustimmt.",
]


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder, lots = tmp_path_factory.mktemp("german"), random.Random(0)
    lines = [x.format(y, lots.randrange(2, 999)) for x in FRAMES for y in NOUNS * 3]
    lines += (x.format(y, n) for x in TALK for y in TALKS for n in range(2, 6))
    lines += (f"Klimaschutz heißt seit {n} Jahren: Schutz für das Klima." for n in range(2, 40))
    # In real text, synonyms also meet in a sentence, and the classifier has learnt to expect it.
    lines += (f"Die Debatte vom {n}. Mai war eine gute Diskussion." for n in (2, 3))
    lines += (f"Wir werden Artikel {n} zustimmen." for n in range(2, 8))
    (folder / "texte.txt").write_text("\n".join(lines))
    (folder / "gegensätze.tsv").write_text("Debatte\tDiskussion\n")
    config = {"corpus": "texte.txt", "language": "de", "reading": {"keep_duplicates": True}}
    config["senses"] = {"size": 12, "uses": 8, "background": 0, "parser": None}
    (folder / "wörter.txt").write_text("Schutz\nzustimmen\n")
    config["senses"]["words"] = "wörter.txt"
    return Project(folder).prepare(config)


@pytest.mark.slow
def test_the_thesaurus_finds_a_synonym_unless_it_is_a_known_opposite(german, capsys):
    def exported():
        main(["export", "solr", f"--results={german.results}/thesaurus", "--confidence=0.5"])
        return capsys.readouterr().out

    german.build(until="publish")
    assert "Debatte => Debatte, Diskussion" in exported()
    german.build("--set=thesaurus.antonyms=gegensätze.tsv", until="publish")
    assert "Diskussion" not in exported()


@pytest.mark.slow
def test_search_splits_compounds_and_joins_verbs(german, capsys):
    german.build("search")
    rules = {(x.query, x.expansion) for x in PublishedSearch(german.results).rules}
    assert rules >= {("klima schutz", "klimaschutz"), ("stimmt zu", "zustimmen")}
    capsys.readouterr()
    main(["export", "solr-field-type", f"--results={german.results}"])
    assert json.loads(capsys.readouterr().out)["replace-field-type"]["name"] == "text_de"


@pytest.mark.slow
def test_entries_list_compounds_and_count_separated_verbs(german):
    german.build("senses")
    run = PublishedSenses(german.results)
    groups = [x for sense in run.entry("Schutz")["senses"] for x in sense["sketch"]]
    listed = [y["word"] for x in groups if x["relation"] == "compounds" for y in x["collocates"]]
    assert listed == ["Klimaschutz"]
    assert run.entry("zustimmen")["frequency"] == 3 * 3 * len(NOUNS) + 6


@pytest.mark.slow
def test_two_periods_share_their_lemmas(tmp_path):
    for name, word in (("alt", "Ausschuß"), ("neu", "Ausschuss")):
        lines = (f"Der {word} will die {x} und die {y} prüfen." for x in NOUNS for y in NOUNS)
        (tmp_path / f"{name}.txt").write_text("\n".join(lines))
    config = {"corpus": ["alt.txt", "neu.txt"], "language": "de", "change": {"methods": ["counts"]}}
    (project := Project(tmp_path).prepare(config)).build("change")
    (row,) = (
        x for x in PublishedChange(project.results).ranking("counts") if "Aussch" in x["word"]
    )
    assert row["verdict"] != "changed"


def test_the_largest_installed_pipeline_of_the_language_is_taken(monkeypatch):
    names = ["de_core_news_sm", "de_core_news_md", "de_dep_news_trf", "fr_core_news_lg"]
    points = metadata.EntryPoints(metadata.EntryPoint(x, x, "spacy_models") for x in names)
    monkeypatch.setattr(metadata, "entry_points", lambda group: points.select(group=group))
    assert [installed_pipeline(x) for x in ("de", "sv")] == ["de_core_news_md", None]


@pytest.mark.parametrize("command", ["substitute", "polar"])
def test_the_english_branches_refuse_in_a_line(tmp_path, monkeypatch, command):
    (tmp_path / "config.yaml").write_text("language: de\n")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="English only, not for 'de'"):
        main([command, "Die [Bank] ist steil."])

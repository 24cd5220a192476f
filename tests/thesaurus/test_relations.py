"""Relations in real runs."""

import json
import shutil

import pyarrow.compute as pc
import pytest

from lexloom.cli.main import main
from lexloom.encoder import hub
from lexloom.files.artifacts import read_meta
from lexloom.files.errors import LexloomError
from lexloom.pairs.relations import CONFIDENT, RELATIONS, SAME, WEIGHTS, converse
from lexloom.thesaurus.methods.relations import ENTAILMENT, T5
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.checks import entailment
from lexloom.thesaurus.relations.model.weights import read_weights
from runs import REPO, SMALL_MODEL, Project, plan, wordnet_at_hand


def relations(project, method="best"):
    return {row[:2]: row for row in Published(project.results, method).relations(pc.scalar(True))}


def meta(project, method="best"):
    return read_meta(project.results / "thesaurus" / method)


def test_each_neighbour_has_a_relation_that_agrees_with_its_converse(finished):
    found, listed = relations(finished), finished.neighbours("best").to_pylist()
    assert list(found) == [(row["word"], row["neighbour"]) for row in listed]
    for (word, neighbour), row in found.items():
        assert row.relation in RELATIONS and 0 <= row.confidence <= 1
        if back := found.get((neighbour, word)):
            assert (converse(back.relation), *back[3:]) == row[2:]
    assert str(REPO / "resources" / "relations") not in str(meta(finished))
    assert "another encoder" in meta(finished)["relations_notice"]


def test_wordnet_changes_relations_but_no_list_and_no_score(finished, project, capsys):
    score = ["score", "synonyms", "--by=confidence", f"--results={project.results}"]
    with pytest.raises(SystemExit, match=r"thesaurus\.relations\.lexicon"):
        main(score)
    settings = "--set=thesaurus.methods=best", "--set=thesaurus.relations.lexicon=none"
    project.build(*settings, until="publish")
    assert project.neighbours("best") == finished.neighbours("best")
    assert relations(finished)["man", "woman"].source == "wordnet"
    assert "wordnet" not in {row.source for row in relations(project).values()}
    capsys.readouterr()
    main(score)
    header, first, *_ = capsys.readouterr().out.splitlines()
    assert header.split()[0] == "confidence" and int(first.split()[1]) > 0


def test_weights_are_trained_on_a_run_and_then_used_from_their_file(project):
    project.configure({"thesaurus": {"methods": ["best"], "relations.weights": "train"}})
    project.build(until="publish")
    trained, file = relations(project), project.folder / WEIGHTS
    file.write_bytes((project.results / "thesaurus" / "best" / WEIGHTS).read_bytes())
    assert set(read_weights(file).classifiers) == {"any"}
    project.build(f"--set=thesaurus.relations.weights={file}", until="publish")
    assert relations(project) == trained and "relations_notice" not in meta(project)


@pytest.mark.slow
def test_another_encoder_gets_a_notice_and_another_language_its_definitions(tmp_path, capfd):
    config = {
        "corpus": "de.txt",
        "language": "de",
        "encoder": {"model": SMALL_MODEL, "layers": [1]},
        "vocabulary": {"abbreviations": True},
        "contexts": {"min": 3},
        "thesaurus": {"methods": ["best"], "neighbours.top": 2},
    }
    project = Project(tmp_path).prepare(config)
    lines = (f"Der Deutsche Wetterdienst (DWD) meldet am {n}. Tag starken Regen." for n in range(6))
    (tmp_path / "de.txt").write_text("\n".join(lines))
    project.build(until="publish")
    assert "trained with another encoder" in "".join(capfd.readouterr())
    defined = [row for row in relations(project).values() if row.relation == "abbreviation"]
    assert len(defined) == 2 and "DWD" in {row.word for row in defined}
    assert max(project.neighbours("best")["rank"].to_pylist()) == 2
    with pytest.raises(SystemExit, match="needs a gold"):
        main(["score", "synonyms", f"--results={project.results}"])


def test_wordnet_is_refused_for_another_language():
    with pytest.raises(LexloomError, match="English only"):
        plan("language=de", "thesaurus.methods=best", "thesaurus.relations.lexicon=wordnet")


SAME_PAIRS = [("illness", "sickness"), ("car", "automobile"), ("film", "movie")]
OTHERS = [("today", "tomorrow"), ("northeast", "southwest"), ("poem", "poet"), ("son", "father")]
RELEASED = REPO / "tests" / "formats" / "1-relations.safetensors"


@pytest.fixture(scope="module")
def with_real_models(wordnet_tables, tmp_path_factory):
    try:
        hub.locate(T5.model, T5.revision)
        hub.locate(*ENTAILMENT)
    except LexloomError as error:  # not every mirror of the hub has it
        pytest.skip(str(error))
    project = Project(tmp_path_factory.mktemp("real")).prepare(
        {
            "corpus": "news.txt",
            "vocabulary": {"source": "wordnet", "words": "words.txt", "size": 150},
            "contexts": {"min": 3, "max": 3},
            "thesaurus": {"methods": ["best"], "relations.lexicon": "none"},
        }
    )
    (project.folder / "words.txt").write_text("\n".join(x for y in SAME_PAIRS + OTHERS for x in y))
    project.configure(wordnet_at_hand())
    return project.add_wordnet(wordnet_tables)


@pytest.mark.parametrize(
    ("options", "models"),
    [
        ([], {"paraphrase-mpnet-base-v2"}),
        (
            ["--preset=thorough", "--set=contexts.max=3"],
            {"paraphrase-mpnet-base-v2", "all-mpnet-base-v2", "sentence-t5-base"},
        ),
        (
            [f"--set=thesaurus.relations.weights={RELEASED}"],
            {"all-mpnet-base-v2", "sentence-t5-base"},
        ),
    ],
    ids=["best", "thorough", "weights of 64ac465"],
)
def test_the_weights_tell_synonyms_from_other_close_words(with_real_models, options, models):
    with_real_models.build(*options, until="publish")
    found, facts = relations(with_real_models), meta(with_real_models)
    assert {x.partition("/")[2] for x in facts["model_revisions"].keys() - ENTAILMENT} == models
    assert "relations_notice" not in facts
    assert all(found[pair].confidence < CONFIDENT for pair in OTHERS)
    assert found["car", "automobile"].confidence >= CONFIDENT
    assert all(found[pair].relation in SAME for pair in SAME_PAIRS)


def test_entailment_is_asked_of_new_pairs_only(with_real_models, tmp_path, monkeypatch):
    project = with_real_models.copy(tmp_path / "project")
    project.build(until="publish")
    (part,) = meta(project)["parts"][:1]
    known = json.loads((project.results / "cache" / part / ".entailment.json").read_text())
    asked, odds = [], entailment.entailment_odds
    monkeypatch.setattr(entailment, "entailment_odds", lambda x, y: asked.extend(y) or odds(x, y))
    with (project.folder / "words.txt").open("a") as file:
        file.write("\nsofa\ncouch")
    project.build(until="publish")
    assert ["couch", "sofa"] in asked and len(asked) < len(known) / 2
    assert not list((project.results / "thesaurus" / "best").glob(".*"))
    refreshed = relations(project)
    shutil.rmtree(project.results / "cache" / "relations")
    shutil.rmtree(project.results / "thesaurus")
    project.build(until="publish")
    assert relations(project) == refreshed

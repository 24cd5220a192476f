"""Relations in real runs."""

import pyarrow.compute as pc
import pytest

from lexloom.cli.main import main
from lexloom.encoder import hub
from lexloom.files.artifacts import read_meta
from lexloom.files.errors import LexloomError
from lexloom.pairs.relations import CONFIDENT, RELATIONS, SAME, WEIGHTS, converse
from lexloom.thesaurus.methods.relations import ENTAILMENT, SECOND_ENCODER
from lexloom.thesaurus.published import Published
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
def test_another_language_gets_a_notice_and_its_definitions(tmp_path, capfd):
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
    assert "No relations are trained for 'de'" in "".join(capfd.readouterr())
    defined = [row for row in relations(project).values() if row.relation == "abbreviation"]
    assert len(defined) == 2 and "DWD" in {row.word for row in defined}
    assert max(project.neighbours("best")["rank"].to_pylist()) == 2
    with pytest.raises(SystemExit, match="needs a gold"):
        main(["score", "synonyms", f"--results={project.results}"])


def test_wordnet_is_refused_for_another_language():
    with pytest.raises(LexloomError, match="English only"):
        plan("language=de", "thesaurus.methods=best", "thesaurus.relations.lexicon=wordnet")


@pytest.mark.slow
def test_the_shipped_weights_tell_synonyms_from_other_close_words(wordnet_tables, tmp_path):
    try:
        hub.locate(SECOND_ENCODER.model, SECOND_ENCODER.revision)
        hub.locate(*ENTAILMENT)
    except LexloomError as error:  # not every mirror of the hub has it
        pytest.skip(str(error))
    same = [("illness", "sickness"), ("car", "automobile"), ("film", "movie")]
    other = [("today", "tomorrow"), ("northeast", "southwest"), ("poem", "poet"), ("son", "father")]
    project = Project(tmp_path).prepare(
        {
            "corpus": "news.txt",
            "vocabulary": {"source": "wordnet", "words": "words.txt", "size": 150},
            "contexts": {"min": 3, "max": 3},
            "thesaurus": {"methods": ["best"], "relations.lexicon": "none"},
        }
    )
    (tmp_path / "words.txt").write_text("\n".join(x for pair in (*same, *other) for x in pair))
    project.configure(wordnet_at_hand())
    project.add_wordnet(wordnet_tables).build(until="publish")
    found = relations(project)
    assert "relations_notice" not in meta(project)
    assert all(found[pair].confidence < CONFIDENT for pair in other)
    assert found["car", "automobile"].confidence >= CONFIDENT
    assert all(found[pair].relation in SAME for pair in same)

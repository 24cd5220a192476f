"""Weights on real prose: gensim's 300 news stories."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexloom.corpus.sources import gensim_data
from lexloom.encoder import hub
from lexloom.pairs import relations
from lexloom.search.analysis import analyser
from lexloom.search.candidates import gathering
from lexloom.search.candidates.dictionary import Dictionary
from lexloom.search.candidates.encoding import WordEncoder
from lexloom.search.candidates.word_forms import WordForms
from lexloom.search.index import Index
from lexloom.search.inputs.judgements import Judgement
from lexloom.search.rules import by_query, rewritten, weak_words
from lexloom.search.scoring import measures
from lexloom.search.settings import MODEL
from lexloom.search.steps import WEIGHTS
from lexloom.search.weighing import model, selection, training, tuning
from runs import REPO

pytestmark = pytest.mark.slow

STORIES = gensim_data("lee_background.cor").read_text().splitlines()
SHIPPED = json.loads((REPO / WEIGHTS).read_text())
INDEX = Index.of((str(n), text.partition(". ")[2]) for n, text in enumerate(STORIES))
OPENINGS = [text.partition(". ")[0] for text in STORIES[:60]]  # each should find its story


@pytest.fixture(scope="module")
def candidates(shop_run, tmp_path_factory):
    dictionary = Dictionary(next((shop_run.results / "cache" / "wordnet").iterdir()))
    rows = [("Oz", "Australia", "synonym", 0.9), ("Qantas", "Ansett", "sibling", 0.1)]
    table = pa.table([*zip(*rows, strict=True), [1, 1], ["model"] * 2], relations.SCHEMA)
    pq.write_table(table, file := tmp_path_factory.mktemp("thesaurus") / relations.FILE)
    encoder = WordEncoder(hub.fetch(MODEL), "cpu", "auto")
    given = gathering.from_thesaurus(file, INDEX.analyser)
    return gathering.gather(INDEX, {}, dictionary, encoder, ["kids"], given, {})


def rules_by(candidates, coefficients=SHIPPED):
    strengths = model.strengths(candidates, coefficients)
    return list(selection.select(candidates, strengths, INDEX, selection.Limits(0.15, 4, 50)))


def test_words_that_say_little_weigh_little(candidates):
    weak = weak_words(rules_by(candidates))
    assert (
        max(weak["what"], weak["recently"]) < 0.5 < weak.get("cricket", 1) <= weak.get("arafat", 1)
    )


def test_a_pair_of_a_minor_sense_weighs_little(candidates):
    found = {x[:2]: x.weight for x in rules_by(candidates)}
    assert found.get(("minute", "moment"), 0) <= 0.2 < found["kids", "children"]


def test_a_thesaurus_gives_its_sure_pairs(candidates):
    rows = candidates.filter(np.array(candidates["chance"].fill_null(0)) > 0).to_pylist()
    found = {(row["query"], row["expansion"]) for row in rows}
    assert ("qantas", "ansett") not in found
    assert ("oz", "australia") in found


def test_no_document_gains_more_by_a_words_rules_than_by_the_word(candidates):
    rules = rules_by(candidates)
    words = [x for x in by_query(rules) if " " not in x and INDEX.term(x) >= 0]
    terms = list(map(INDEX.term, words))
    scores = rewritten(words, rules, INDEX).toarray() * INDEX.idf[:-1]
    has = INDEX.counts.sign().toarray().T
    by_rules = (scores @ has * (1 - has[terms])).max(1)
    assert (by_rules < scores[np.arange(len(words)), terms]).all() and (by_rules > 0).mean() > 0.5


def test_the_slopes_are_those_of_the_loss(candidates):
    judged = [(text, {n: 1}) for n, text in enumerate(OPENINGS)]
    lists = training.make_lists(INDEX, candidates, judged, SHIPPED)
    point = np.array([*SHIPPED.values()])
    _, slopes, _ = training.loss(lists, point, 0.1)
    steps = np.eye(len(point)) * 1e-5
    ends = [[training.loss(lists, point + x * sign, 0.1)[0] for x in steps] for sign in (1, -1)]
    assert slopes == pytest.approx(np.subtract(*ends) / 2e-5, abs=1e-4)


def test_tuning_scores_a_query_by_weights_that_never_saw_its_grades(candidates):
    def first_query(grades):
        judged = [Judgement(x, {str(n): 1} if n else grades) for n, x in enumerate(OPENINGS)]
        used = []
        tuned, _ = tuning.cross_validate(
            INDEX, few, judged, SHIPPED, lambda x: used.append(x) or []
        )
        return tuned, used

    asked = {word for text in OPENINGS for word in analyser("en").words_of(text)}
    few = candidates.filter([word in asked for word in candidates["query"].to_pylist()])
    (one, folds), (other, other_folds) = first_query({"0": 1}), first_query({"8": 1, "33": 1})
    assert one != other
    assert sum(x == y for x, y in zip(folds, other_folds, strict=True)) == 1


def test_the_measures_on_paper():
    scores = measures.measure([Judgement("", {"a": 2, "b": 1})] * 2, [["x", "a"], []])
    assert scores["nDCG@10"] == pytest.approx([2 / np.log2(3) / (2 + 1 / np.log2(3)), 0])
    assert scores["recall@100"].tolist() == [0.5, 0]


@pytest.mark.parametrize(
    ("word", "other", "expected"),
    [("sozial", "antisozial", True), ("unklar", "klar", True), ("anti", "rot", False)],
)
def test_a_negating_prefix_makes_an_opposite_only_of_the_word_after_it(word, other, expected):
    assert WordForms("de").are_opposites(word, other) == expected

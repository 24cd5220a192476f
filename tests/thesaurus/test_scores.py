import os

import numpy as np
import pytest
import pytrec_eval
from scipy import stats

from lexloom import LexloomError
from lexloom.lexicon.user_files import read_groups, read_word_list, related_words
from lexloom.statistics.means import estimate
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.methods.combsum import combsum
from lexloom.thesaurus.metrics import measure
from lexloom.thesaurus.scoring import Scorer
from lexloom.vectors.lists import NONE, NeighbourLists
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import WordVectors

WORDS = [f"w{n:02}" for n in range(40)]


def random_lists(seed):
    matrix = np.random.default_rng(seed).normal(size=(40, 6)).astype(np.float32)
    lists = nearest(WordVectors(WORDS, matrix), 12)
    lists.neighbours[seed, 5:] = NONE
    return lists


def as_run(lists):
    return {
        word: {WORDS[n]: float(score) for n, score in zip(others, scores, strict=True) if n != NONE}
        for word, others, scores in zip(*lists, strict=True)
    }


def test_metrics_are_trec_evals():
    random, lists = np.random.default_rng(0), random_lists(1)
    gold = {word: random.choice(WORDS, random.integers(1, 16), False).tolist() for word in WORDS}
    names = {"R-prec": "Rprec", "MAP": "map", "P@1": "P_1", "P@2": "P_2", "P@5": "P_5"}
    qrels = {word: dict.fromkeys(synonyms, 1) for word, synonyms in gold.items()}
    expected = pytrec_eval.RelevanceEvaluator(qrels, {"Rprec", "map", "P.1,2,5"}).evaluate(
        as_run(lists)
    )
    for metric, values in measure(lists, gold).items():
        np.testing.assert_allclose(values, [100 * expected[word][names[metric]] for word in gold])


def test_a_query_without_a_list_scores_zero():
    lists = NeighbourLists(["a", "b"], np.array([[1], [NONE]]), np.zeros((2, 1)))
    assert measure(lists, {"a": ["b"], "b": ["a"]})["MAP"].tolist() == [100, 0]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *((name, name) for name in ("min-max", "max", "sum", "rank")),
        ("z-score", "zmuv"),
        ("none", None),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_combsum_is_ranxs(ours, theirs, tmp_path):
    os.environ.update(
        NUMBA_DISABLE_JIT="1", IR_DATASETS_HOME=str(tmp_path)
    )  # compiling takes a minute
    import ranx

    inputs = [random_lists(1), random_lists(2)]
    expected = ranx.fuse([ranx.Run(as_run(lists)) for lists in inputs], theirs, "sum").to_dict()
    fused = combsum(inputs, ours, 100)
    for word, scores in as_run(fused).items():
        assert scores == pytest.approx(dict(expected[word]), abs=1e-5)
        assert list(scores) == sorted(scores, key=lambda other: (-scores[other], other))


def test_intervals_and_tests_are_scipys():
    a, b = np.random.default_rng(0).normal(size=(2, 30))
    found, expected = estimate(a - b), stats.ttest_rel(a, b)
    assert (found.low, found.high, found.p) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )
    assert estimate(a - a).p == 1


def test_the_tuning_words_are_a_fixed_fifth():
    assert sum(is_for_tuning(f"w{n}") for n in range(5000)) == pytest.approx(1000, abs=80)
    assert [word for word in WORDS if is_for_tuning(word)] == ["w00", "w17"]


def test_halves_split_by_frequency():
    scorer = Scorer({word: [] for word in "abcd"}, {"a": 9, "b": 1, "c": 7, "d": 2})
    measured = dict.fromkeys(["R-prec", "MAP", "P@1", "P@2", "P@5"], np.array([100.0, 0, 50, 20]))
    rows = [row for row in scorer.scores("m", measured) if row["split"] == "all"]
    assert {row["subset"]: row["value"] for row in rows} == {"all": 42.5, "high": 75, "low": 10}


@pytest.mark.parametrize(
    "text",
    [
        "car\tauto\nice cream\tnull\tno\n",
        '\ufeffword;synonym\r\n Car ; auto ;\r\n;;\r\n"ice cream";null;no\r\n',
        "# mine\ncar, auto\n\nice cream,null,no",
        "car\tauto\nice cream\tnull, no\n",
        "car auto\nice_cream null no\n",
    ],
)
def test_a_users_groups(tmp_path, text):
    (path := tmp_path / "gold").write_text(text, newline="")
    words = ["auto", "car", "ice cream", "no", "null"]
    headed = {"car": ["auto"], "ice cream": ["no", "null"]}
    assert related_words(read_groups(path), words, headed=True) == headed
    assert related_words(read_groups(path), words)["no"] == ["ice cream", "null"]


def test_a_word_list_keeps_a_first_word_that_looks_like_a_header(tmp_path):
    (path := tmp_path / "words").write_text("term\nice cream\n1,2-diol\nterm\n")
    assert read_word_list(path) == ["term", "ice cream", "1,2-diol"]
    path.write_text("a,b\nc\nd,e\n")
    with pytest.raises(LexloomError, match="line 2: 'c' stands alone"):
        read_groups(path)

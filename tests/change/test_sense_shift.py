from collections import Counter

import numpy as np
import pytest

from lexloom.change.contextual import evidence, sampling, sense_shift
from lexloom.change.contextual.sense_story import Storyteller
from lexloom.change.contextual.uses import Use
from lexloom.change.contextual.verdict import decide
from lexloom.change.periods.store import write_lemmas
from lexloom.change.ranking.chance import chance_of
from lexloom.vectors.table import unit


def judge(*periods, seed=0, name=None, listed=None, nearness=0):
    """Each period lists how many uses it has of each sense. The sense `name` has capitals."""
    axes = np.array([axis for uses in periods for axis, n in enumerate(uses) for _ in range(n)])
    scatter = np.random.default_rng(seed).normal(0, 0.02, (len(axes), 256))
    vectors = unit((np.eye(256)[axes] + nearness * np.eye(256)[-1] + scatter).astype(np.float32))
    numbers = np.repeat(np.arange(len(periods)), list(map(sum, periods)))
    chances = None if listed is None else np.eye(2, dtype=np.float32)[np.array(listed)[axes]]
    sample = sense_shift.Sample(
        vectors, ["word"] * len(axes), numbers, 1.0 * (axes == name), chances
    )
    shift = sense_shift.measure(sample, 0.7)
    texts = {False: ("a word here", 2, 6), True: ("the Big Word here", 8, 12)}
    uses = [Use("word", 1, *texts[axis == name], str(1900 + n), "") for n, axis in enumerate(axes)]
    teller = Storyteller(["old", "new"], [Counter(here=1)] * 2, False)
    senses = teller.senses(uses, vectors, numbers, shift, None)
    (chance,) = chance_of(evidence.as_weighed([shift.evidence]), "senses/english")
    return decide(shift, senses, chance), senses


@pytest.mark.parametrize("seed", range(3))
def test_only_a_new_or_lost_sense_is_a_change(seed):
    cases = [[(100, 0), (50, 50)], [(80, 20), (100, 0)], [(80, 20), (40, 60)], [(50, 50)] * 2]
    found = [judge(*periods, seed=seed) for periods in cases]
    assert [[x["change"] for x in senses] for _, senses in found] == [
        [None, "gained"],
        [None, "lost"],
        [None, None],
        [None, None],
    ]
    gained, lost, moved, same = (measure for measure, _ in found)
    assert min(gained.chance, lost.chance) > 0.5 > max(moved.chance, same.chance)
    assert gained.score > lost.score > same.score and moved.score > same.score


def test_a_rare_new_sense_counts_and_shows_its_first_uses():
    measure, (_, new) = judge((100, 0), (95, 5))
    assert measure.changed and not measure.unsure
    assert [x["date"] for x in new["dated"]] == sorted(x["date"] for x in new["dated"])
    assert measure.reason.endswith(f"(0% to 5%), first seen in {new['dated'][0]['date']}")


def test_a_sense_with_earlier_uses_is_not_said_to_be_first_seen_later():
    measure, _ = judge((95, 5), (40, 60))
    assert measure.reason.startswith("gained") and measure.reason.endswith("(5% to 60%)")


def test_a_period_with_two_uses_proves_no_sense_new():
    measure, _ = judge((2, 0), (70, 30))
    assert measure.chance < 0.5 and measure.unsure


def test_few_uses_make_no_word_stable():
    few, many = (judge((n,), (100,))[0] for n in (10, 100))
    assert few.unsure and "too few uses" in few.reason
    assert not (many.unsure or many.changed)


def test_a_name_and_a_topic_rank_below_a_sense():
    periods = (100, 0), (50, 50)
    sense, _ = judge(*periods, listed=[0, 1], nearness=1.45)
    topic, (_, subject) = judge(*periods, listed=[0, 0], nearness=1.45)
    name, (_, called) = judge(*periods, name=1, nearness=1.45)
    assert (subject["kind"], called["kind"], called["label"]) == ("topic", "name", "Big Word")
    assert sense.score > topic.score > name.score
    assert sense.changed and not sense.unsure
    assert (topic.unsure or not topic.changed) and not name.changed


def test_sentences_with_the_same_lemmas_are_drawn_one_by_one(tmp_path):
    write_lemmas((["word", "rose" if n % 2 else str(n)] for n in range(400)), tmp_path)
    for seed in range(5):
        drawn = sampling.draw([tmp_path] * 2, {"word"}, 50, seed)[0]
        assert 12 < sum(line % 2 for line, _ in drawn) < 38


def test_more_text_leaves_most_of_a_sample_as_it_was(tmp_path):
    def drawn(numbers):
        (folder := tmp_path / str(len(numbers))).mkdir()
        write_lemmas((["word", str(n)] for n in numbers), folder)
        return {numbers[line] for line, _ in sampling.draw([folder] * 2, {"word"}, 50, 0)[0]}

    before, after = drawn(range(1000)), drawn(range(-50, 1000))
    assert len(before) == len(after) == 50 and after - before <= set(range(-50, 0))

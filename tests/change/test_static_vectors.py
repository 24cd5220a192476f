from collections import Counter

import numpy as np

from lexloom.change.periods import store
from lexloom.change.ranking import flags
from lexloom.change.ranking.candidates import Candidate
from lexloom.change.settings import SkipGram
from lexloom.change.static import context_counts, sgns
from toy_language import TOPICS, sentences


def test_one_thread_repeats_itself_and_reads_to_the_end_of_a_long_line(tmp_path):
    line = [word for words in sentences(1100, 0) for word in words] + ["last", "bak"]
    store.write_lemmas([line], tmp_path)
    options = SkipGram(dimensions=8, epochs=1, threads=1).model_dump() | {"seed": 0}
    text = tmp_path / store.LEMMAS, store.read_counts(tmp_path)
    one, two = (sgns.train(*text, {"last"}, None, **options) for _ in range(2))
    np.testing.assert_array_equal(one.vectors, two.vectors)
    assert one.contexts[one.words.index("last")].any()
    later = sgns.train(*text, (), one, **options)
    assert "last" in later.words
    assert "last" not in later.trained().words


def test_a_misreading_needs_a_commoner_twin_and_one_noisy_period():
    counts = [Counter(same=300, fame=200, food=90, good=9), Counter(same=900, fame=30, food=200)]
    assert flags.misreading_of(Candidate("fame", "fame", 200, 30, False), counts) == "same"
    assert flags.misreading_of(Candidate("fame", "fame", 10, 30, False), counts) is None
    assert flags.misreading_of(Candidate("food", "food", 90, 200, False), counts) is None


def test_counts_tell_change_from_rarity():
    roaming = [{"moved": [0], "firm": [2]}, {"moved": [5], "firm": [2]}]
    texts = [
        list(sentences(size, size, words)) for size, words in zip((150, 6000), roaming, strict=True)
    ]
    number_of = {word: n for n, word in enumerate(["moved", "firm", *np.ravel(TOPICS)])}
    halves = [context_counts.count_halves(x, number_of, len(number_of), 3) for x in texts]
    moved, firm = context_counts.shifts(halves, [0, 1], 100).distance
    assert moved > 0.8 and abs(firm) < 0.1


def test_a_second_meaning_widens_a_words_contexts():
    roaming = [{"wider": [0], "firm": [2]}, {"wider": [0, 5], "firm": [2]}]
    texts = [list(sentences(3000, 3000, words)) for words in roaming]
    number_of = {word: n for n, word in enumerate(["wider", "firm", *np.ravel(TOPICS)])}
    halves = [context_counts.count_halves(x, number_of, len(number_of), 3) for x in texts]
    wider, firm = context_counts.shifts(halves, [0, 1], 100).widening
    assert wider > 0.1 > firm
    lone = [[x for x in texts[0] if "firm" not in x] + [["firm", *TOPICS[2]]], texts[1]]
    halves = [context_counts.count_halves(x, number_of, len(number_of), 3) for x in lone]
    assert context_counts.shifts(halves, [1], 100).widening < 0.01

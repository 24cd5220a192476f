"""Averages a word's vectors in its sentences, then moves that average away from other words.

PARAGRAM moves it, while it draws the average and each of the vectors together (Ferret 2022).
"""

from functools import partial

from lexloom.thesaurus.methods import gen_agg

word_vectors = partial(gen_agg.word_vectors, aggregate_first=True, is_star=True)

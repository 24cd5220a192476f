"""Averages a word's vectors in its sentences, then moves that average away from other words.

Unlike `agg-gen-agg`, it also draws the vectors towards each other (Ferret 2022).
"""

from functools import partial

from lexloom.thesaurus.methods import gen_agg

word_vectors = partial(gen_agg.word_vectors, aggregate_first=True)

"""context2vec, with both words' vectors by dependency-word (Ashihara et al. 2019)."""

from lexloom.substitution.methods import Rule, context2vec

RULE = Rule(pairs_target=True, pairs_candidate=True)
plan = context2vec.plan

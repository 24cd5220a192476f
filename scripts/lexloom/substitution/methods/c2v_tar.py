"""context2vec, with the target's vector by dependency-word (Ashihara et al. 2019)."""

from lexloom.substitution.methods import Rule, context2vec

RULE = Rule(pairs_target=True, pairs_candidate=False)
plan = context2vec.plan

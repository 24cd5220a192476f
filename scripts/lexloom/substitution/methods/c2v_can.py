"""context2vec, with the candidate's vector by dependency-word (Ashihara et al. 2019)."""

from lexloom.substitution.methods import Rule, context2vec

RULE = Rule(pairs_target=False, pairs_candidate=True)
plan = context2vec.plan

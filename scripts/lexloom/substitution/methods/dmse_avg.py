"""DMSE (as in Ashihara et al. 2019): the mean cosine over the target's dependency-words."""

from lexloom.substitution.methods import dmse_max

RULE = dmse_max.RULE._replace(averages=True)
plan = dmse_max.plan

"""No alignment (Kaiser et al. 2021): two models that go on from one pre-trained start."""

from lexloom.change.methods import op

NEEDS_START = True
models = op.models

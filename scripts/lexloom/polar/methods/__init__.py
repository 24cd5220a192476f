"""Ways from the axes' directions to coordinates, one a file.

Each has `weights(directions, covariance)`, whose row n gives a centred vector's value on axis n.
"""

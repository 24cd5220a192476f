"""Ways to weigh the candidates for rules, one a file.

Each has `strengths(candidates, coefficients)`, which gives each row a number from 0 to 1.
"""

"""What the command's help must know before any heavy import."""

PAIR_TOP = 3
BEST_THRESHOLD = 0.65  # from here up, most pairs of the benchmark's tuned words are gold

"""The pairs that may become rules, and the evidence for each."""

"""Readers for the substitution benchmarks."""

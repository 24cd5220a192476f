"""Sampling the sentences that stand for each word."""

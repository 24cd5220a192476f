"""Downstream tasks, with and without the polar layer."""

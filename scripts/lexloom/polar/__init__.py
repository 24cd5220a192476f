"""Polar embeddings (Engler et al. 2022): a word in context on scales between opposite senses."""
